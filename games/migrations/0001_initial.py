import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.match


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="QuickQueue",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("endpoint", models.CharField(max_length=2000, unique=True)),
                ("p256dh", models.CharField(max_length=100)),
                ("auth", models.CharField(max_length=30)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="devices", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_code,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("ordinary", "Ordinary"), ("lesson", "Lesson"), ("practice", "Practice")],
                        default="ordinary",
                        max_length=8,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for players"),
                            ("playing", "In play"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="open",
                        max_length=9,
                    ),
                ),
                ("rules", models.CharField(default="standard", max_length=20)),
                ("target", models.PositiveIntegerField(default=5000)),
                ("hand_limit", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("turn_seconds", models.PositiveIntegerField(blank=True, default=90, null=True)),
                (
                    "on_timeout",
                    models.CharField(
                        choices=[("lose", "The match is lost"), ("bot", "A bot stands in")],
                        default="lose",
                        max_length=4,
                    ),
                ),
                ("private", models.BooleanField(default=False)),
                ("rated", models.BooleanField(default=False)),
                ("spectators", models.BooleanField(default=True)),
                ("pile_browsing", models.BooleanField(default=True)),
                ("quick", models.BooleanField(default=False, help_text="Made by quick match.")),
                ("auto_start", models.BooleanField(default=False, help_text="Starts by itself when no seat is open.")),
                (
                    "shared",
                    models.BooleanField(
                        default=False, help_text="A player has opened a private match's replay to all."
                    ),
                ),
                ("invitation", models.CharField(default=games.models.match.new_code, max_length=14, unique=True)),
                (
                    "source_hand",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="The deal that a practice repeats.", null=True
                    ),
                ),
                ("secret", models.CharField(default=games.models.match.new_secret, editable=False, max_length=64)),
                (
                    "set_hands",
                    models.BooleanField(default=False, help_text="Its hands were stored beforehand, not shuffled."),
                ),
                ("first", models.PositiveSmallIntegerField(default=0)),
                ("start_score_0", models.IntegerField(default=0)),
                ("start_score_1", models.IntegerField(default=0)),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Grows with every seating, deal and move."),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="Grows with every change that a screen shows."),
                ),
                ("snapshot", models.JSONField(editable=False, encoder=games.models.match.QuickEncoder, null=True)),
                (
                    "turn",
                    models.PositiveSmallIntegerField(blank=True, help_text="The seat to move, if any is.", null=True),
                ),
                ("hand_number", models.PositiveSmallIntegerField(default=0)),
                ("score_0", models.IntegerField(default=0)),
                ("score_1", models.IntegerField(default=0)),
                (
                    "chat_lines",
                    models.PositiveIntegerField(default=0, help_text="Grows when there is new chat to fetch."),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True, help_text="When the server next has something to do here.", null=True
                    ),
                ),
                (
                    "deal_at",
                    models.DateTimeField(blank=True, help_text="When the deal stops waiting for people.", null=True),
                ),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "held",
                    models.DurationField(
                        blank=True, help_text="The asker's time, while the partner answers.", null=True
                    ),
                ),
                ("reminded", models.BooleanField(default=False)),
                ("pause", models.CharField(blank=True, choices=[("asked", "Asked"), ("away", "Away")], max_length=5)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                (
                    "proposal",
                    models.CharField(
                        blank=True, choices=[("pause", "Pause"), ("resume", "Resume"), ("pace", "Pace")], max_length=6
                    ),
                ),
                ("proposed_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                (
                    "moved_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The last seating, deal, move or new pace."
                    ),
                ),
                (
                    "attended_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When a person was last known to be here."
                    ),
                ),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("winner", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "ended",
                    models.CharField(
                        blank=True,
                        choices=[("score", "Score"), ("resign", "Resign"), ("timeout", "Timeout")],
                        max_length=8,
                    ),
                ),
                ("forfeited_by", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "rematch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="practices",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "seat",
                    models.PositiveSmallIntegerField(blank=True, help_text="A seat that is kept for them.", null=True),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "start",
                    models.JSONField(editable=False, help_text='As in a record: {"deck": […]} or {"position": {…}}.'),
                ),
                (
                    "dealt",
                    models.BooleanField(default=False, help_text="Lessons and practices store their hands beforehand."),
                ),
                ("ended", models.CharField(blank=True, help_text="out, stock, resign or timeout.", max_length=8)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(blank=True, max_length=200)),
                (
                    "phrase",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("hello", "Hello!"),
                            ("luck", "Good luck!"),
                            ("well_played", "Well played!"),
                            ("thanks", "Thank you!"),
                            ("sorry", "Sorry!"),
                            ("moment", "One moment, please."),
                            ("good_game", "Good game!"),
                            ("again", "Shall we play another?"),
                        ],
                        max_length=12,
                    ),
                ),
                ("said_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hand_number", models.PositiveSmallIntegerField()),
                ("version", models.PositiveIntegerField(help_text="The match's version after this move.")),
                ("seat", models.PositiveSmallIntegerField()),
                ("body", models.JSONField()),
                ("request_id", models.CharField(help_text="On a request's first move.", max_length=200, null=True)),
                ("by_bot", models.BooleanField(default=False)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "ordering": ["version"],
            },
        ),
        migrations.CreateModel(
            name="Mute",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"
                    ),
                ),
                (
                    "muted",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("turn", "It is your turn"),
                            ("asked", "Your partner asks to go out"),
                            ("time", "Your time is nearly up"),
                            ("stand_in", "A bot is playing for you"),
                            ("invitation", "You are invited to a table"),
                            ("result", "A match is over"),
                        ],
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(help_text="The match's version at the time.")),
                (
                    "path",
                    models.CharField(
                        blank=True, help_text="Where an invitation leads. Empty once withdrawn.", max_length=200
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("read", models.BooleanField(default=False)),
                ("fresh", models.BooleanField(default=True, help_text="Its deliveries are yet to be planned.")),
                (
                    "sent_at",
                    models.DateTimeField(
                        blank=True, help_text="When it, or one that it overwrote, last went out.", null=True
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "due_at",
                    models.DateTimeField(db_index=True, help_text="A claim moves it on, and so does a failure."),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "device",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.device",
                    ),
                ),
                (
                    "notice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deliveries", to="games.notice"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
            },
        ),
        migrations.CreateModel(
            name="OpenedRecord",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_code,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("record", models.JSONField(editable=False)),
                ("opened_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OptOut",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "channel",
                    models.CharField(
                        choices=[("site", "On the site"), ("email", "By e-mail"), ("push", "On your devices")],
                        max_length=5,
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("turn", "It is your turn"),
                            ("asked", "Your partner asks to go out"),
                            ("time", "Your time is nearly up"),
                            ("stand_in", "A bot is playing for you"),
                            ("invitation", "You are invited to a table"),
                            ("result", "A match is over"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="opt_outs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rules", models.CharField(max_length=20)),
                ("mu", models.FloatField(default=25.0)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("matches", models.PositiveIntegerField(default=0)),
                ("provisional", models.BooleanField(default=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("abuse", "Insults or harassment"),
                            ("cheating", "Cheating"),
                            ("spoiling", "Spoiling games on purpose"),
                            ("name", "An offensive name"),
                            ("other", "Something else"),
                        ],
                        max_length=8,
                    ),
                ),
                ("details", models.TextField(blank=True)),
                ("transcript", models.TextField(blank=True, help_text="The table's chat when the report was made.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "verdict",
                    models.CharField(
                        choices=[("open", "Open"), ("dismissed", "Dismissed"), ("banned", "Banned")],
                        default="open",
                        max_length=9,
                    ),
                ),
                (
                    "accused",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "judged_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hands", models.PositiveIntegerField(default=0)),
                ("points", models.IntegerField(default=0)),
                ("naturals", models.PositiveIntegerField(default=0, help_text="Natural canastas.")),
                ("mixed", models.PositiveIntegerField(default=0, help_text="Mixed canastas.")),
                ("piles", models.PositiveIntegerField(default=0, help_text="Whole piles taken.")),
                ("outs", models.PositiveIntegerField(default=0, help_text="Times gone out.")),
                ("best_hand", models.IntegerField(blank=True, null=True)),
                (
                    "cards",
                    models.PositiveIntegerField(default=0, help_text="Cards dealt and drawn, so received by chance."),
                ),
                ("wilds", models.PositiveIntegerField(default=0, help_text="Wild cards among those.")),
                ("red_threes", models.PositiveIntegerField(default=0, help_text="Red threes among those.")),
                ("seat", models.PositiveSmallIntegerField()),
                ("rules", models.CharField(max_length=20)),
                ("pace", models.CharField(max_length=14)),
                (
                    "outcome",
                    models.CharField(
                        choices=[("won", "Won"), ("lost", "Lost"), ("abandoned", "Abandoned")], max_length=9
                    ),
                ),
                ("with_bots", models.BooleanField()),
                ("left", models.BooleanField(default=False, help_text="Did not see the match to its end.")),
                ("rating", models.IntegerField(blank=True, help_text="After the match, if it was rated.", null=True)),
                ("rating_change", models.IntegerField(blank=True, null=True)),
                ("spared", models.BooleanField(default=False, help_text="The partner left while the side was ahead.")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="games.match",
                    ),
                ),
                (
                    "next_opponent",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "partner",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "previous_opponent",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When a process may next take it up.", null=True
                    ),
                ),
                (
                    "marks",
                    models.JSONField(
                        editable=False, help_text="Codes and facts, so any language can show them.", null=True
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.PositiveSmallIntegerField()),
                ("melds", models.IntegerField()),
                ("canastas", models.IntegerField()),
                ("red_threes", models.IntegerField()),
                ("going_out", models.IntegerField()),
                ("in_hand", models.IntegerField()),
                ("total", models.IntegerField()),
                ("running", models.IntegerField(help_text="The side's score in the match after this hand.")),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="games.hand",
                    ),
                ),
            ],
            options={
                "ordering": ["side"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, help_text="A bot's level.", max_length=8)),
                (
                    "active",
                    models.BooleanField(default=True, help_text="The match has not ended. Keeps “my games” quick."),
                ),
                ("via_api", models.BooleanField(default=False)),
                ("salt", models.CharField(blank=True, max_length=64)),
                (
                    "stand_in",
                    models.CharField(blank=True, choices=[("timeout", "Timeout"), ("left", "Left")], max_length=7),
                ),
                ("present", models.BooleanField(default=False)),
                ("ready", models.BooleanField(default=False, help_text="Has read the score sheet.")),
                ("standing_yes", models.BooleanField(default=False)),
                ("agreed", models.BooleanField(default=False, help_text="To the match's proposal.")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hands", models.PositiveIntegerField(default=0)),
                ("points", models.IntegerField(default=0)),
                ("naturals", models.PositiveIntegerField(default=0, help_text="Natural canastas.")),
                ("mixed", models.PositiveIntegerField(default=0, help_text="Mixed canastas.")),
                ("piles", models.PositiveIntegerField(default=0, help_text="Whole piles taken.")),
                ("outs", models.PositiveIntegerField(default=0, help_text="Times gone out.")),
                ("best_hand", models.IntegerField(blank=True, null=True)),
                (
                    "cards",
                    models.PositiveIntegerField(default=0, help_text="Cards dealt and drawn, so received by chance."),
                ),
                ("wilds", models.PositiveIntegerField(default=0, help_text="Wild cards among those.")),
                ("red_threes", models.PositiveIntegerField(default=0, help_text="Red threes among those.")),
                ("with_bots", models.BooleanField()),
                (
                    "group",
                    models.CharField(
                        choices=[("all", "All"), ("rules", "Rules"), ("partner", "Partner"), ("opponent", "Opponent")],
                        max_length=8,
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        blank=True, help_text="The ruleset's name, or the other player's id.", max_length=20
                    ),
                ),
                ("matches", models.PositiveIntegerField(default=0, help_text="Won or lost.")),
                ("wins", models.PositiveIntegerField(default=0)),
                ("finished", models.PositiveIntegerField(default=0)),
                ("left", models.PositiveIntegerField(default=0)),
                (
                    "streak",
                    models.IntegerField(default=0, help_text="The latest run of wins, or below zero of losses."),
                ),
                ("best_streak", models.PositiveIntegerField(default=0)),
                (
                    "other",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="totals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presences",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "worker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="presences", to="games.worker"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "blocked"), name="blocked_once"),
                    models.CheckConstraint(
                        condition=models.Q(("user", models.F("blocked")), _negated=True),
                        name="nobody_blocks_themselves",
                    ),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="match_due"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "-created_at"], name="match_listing"),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_invitation_for_each_person"),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="one_hand_for_each_number"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("match", "version"), name="one_move_for_each_version"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("match", "seat", "request_id"), name="a_request_applies_once"),
        ),
        migrations.AddConstraint(
            model_name="mute",
            constraint=models.UniqueConstraint(fields=("match", "user", "muted"), name="muted_once"),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(condition=models.Q(("fresh", True)), fields=["created_at"], name="notice_fresh"),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(fields=("user", "match", "topic"), name="one_notice_for_each_topic"),
        ),
        migrations.AddConstraint(
            model_name="optout",
            constraint=models.UniqueConstraint(fields=("user", "channel", "topic"), name="one_opt_out_of_each"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("provisional", False)), fields=["rules", "-mu", "id"], name="rating_ranked"
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("provisional", True)), fields=["rules", "-mu", "id"], name="rating_provisional"
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("user", "rules"), name="one_rating_for_each_ruleset"),
        ),
        migrations.AddConstraint(
            model_name="removal",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_removal_for_each_person"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["user", "id"], name="result_newest"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["user", "rules", "id"], name="result_by_rules"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["user", "pace", "id"], name="result_by_pace"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["user", "outcome", "id"], name="result_by_outcome"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["user", "with_bots", "id"], name="result_by_with_bots"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["user", "partner", "id"], name="result_by_partner"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["user", "next_opponent", "id"], name="result_by_next_opponent"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["user", "previous_opponent", "id"], name="result_by_previous_opponent"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("rating__isnull", False)), fields=["user", "rules", "id"], name="result_rated"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_result_for_each_player"),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="review_due"),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(fields=("match", "seat"), name="one_review_for_each_seat"),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(fields=("hand", "side"), name="one_score_for_each_side"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(condition=models.Q(("active", True)), fields=["user"], name="seat_active"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="one_seat_for_each_number"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_seat_for_each_account"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("user", None), ("bot", ""), _connector="OR"), name="seat_is_person_or_bot"
            ),
        ),
        migrations.AddIndex(
            model_name="total",
            index=models.Index(fields=["user", "with_bots", "group", "-matches", "key"], name="total_most_played"),
        ),
        migrations.AddConstraint(
            model_name="total",
            constraint=models.UniqueConstraint(fields=("user", "with_bots", "group", "key"), name="one_total_a_group"),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(fields=("match", "user", "worker"), name="one_presence_for_each_worker"),
        ),
    ]
