"""The styles that are set by hand. The tuned ones are in tuned_styles.py."""

from dataclasses import replace

from games.bots.habits import Style

# Sound club play, where tuning starts.
TEXTBOOK = Style(
    take=1.0,
    take_cards=1.0,
    take_wild=1.0,
    take_bare=1.0,
    take_fits=1.0,
    open=1.5,
    open_late=1.0,
    open_pile=1.0,
    open_high=1.0,
    new_meld=1.0,
    new_meld_length=1.0,
    new_meld_hand=1.0,
    new_meld_frozen=1.0,
    keep_pair=1.0,
    keep_cards=1.0,
    spend_wilds=1.0,
    spend_first=1.0,
    pair_and_wild=1.0,
    alarm=1.0,
    alarm_stock=1.0,
    out=1.0,
    out_their_cards=1.0,
    out_their_melds=1.0,
    out_our_cards=1.0,
    out_our_melds=1.0,
    out_lead=1.0,
    pair=1.0,
    triple=1.0,
    fits=1.0,
    high=0.0,
    feed=1.0,
    feed_canasta=1.0,
    fresh=1.0,
    fresh_frozen=1.0,
    thrown=1.0,
    save_three=1.0,
    wild=1.5,
    freeze=1.0,
    overlook=0.0,
    whim=0.0,
)

# Melds whatever it can at once, keeps no pairs back, misses some piles and hardly asks what a discard gives away.
HASTY = replace(
    TEXTBOOK,
    open=3.0,
    new_meld=3.0,
    new_meld_frozen=0.0,
    keep_pair=0.0,
    out=3.0,
    feed=0.4,
    feed_canasta=0.3,
    fresh=0.0,
    fresh_frozen=0.0,
    save_three=0.0,
    wild=4.0,
    freeze=0.0,
    overlook=0.15,
    whim=0.5,
)
