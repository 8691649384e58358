"""A match in memory: its row, its seats and its game."""

from dataclasses import dataclass, field
from datetime import datetime

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.models import Match, Pace, Seat, Status
from games.play.errors import AlreadyOver, NotSeated, NotStarted
from games.rules.state import Game
from games.rules.view import SeatView, from_a_seat, seat_view

Visitor = User | AnonymousUser


@dataclass(eq=False)
class Table:
    """One revision of a match. Sockets and threads share it, so it is only read, and reading makes no query."""

    match: Match
    seats: list[Seat]
    game: Game
    _views: dict[int | None, tuple[Game, SeatView]] = field(default_factory=dict, repr=False, kw_only=True)

    def __repr__(self) -> str:
        """Leaves the cards out of logs and error reports."""
        return f"<Table {self.match.id} at revision {self.match.revision}>"

    def view(self, seat: int | None) -> SeatView:
        """All that may be shown to a seat, or with None to a spectator."""
        made = self._views.get(seat)
        if made is None or made[0] is not self.game:
            view = seat_view(self.game, None) if seat is None else from_a_seat(self.view(None), self.game, seat)
            made = self._views[seat] = (self.game, view)
        return made[1]

    def seat_of(self, user: Visitor) -> Seat | None:
        user_id = user.pk
        if user_id is not None:
            for seat in self.seats:
                if seat.user_id == user_id:
                    return seat
        return None

    def is_visible_to(self, user: Visitor) -> bool:
        """A private table is its players' alone. A public one is closed to others only while it plays unwatched."""
        match = self.match
        if self.seat_of(user):
            return True
        if match.sealed:
            return False
        if match.host_id == user.pk:
            return True
        if match.private:
            return match.is_over and match.shared
        return match.status != Status.PLAYING or (match.spectators and user.pk not in match.barred)

    def allows_hints(self, seat: int) -> bool:
        """Only at a casual table with no other person, even one for whom a bot is standing in."""
        people = [other.number for other in self.seats if other.user_id is not None]
        return self.match.allows.hints and not self.match.rated and people == [seat]

    def partners_of(self, seat: Seat) -> list[Seat]:
        """In playing order from the seat."""
        return [self.seats[number] for number in self.match.ruleset.partners_of(seat.number)]

    def partner_of(self, seat: Seat) -> Seat | None:
        """The partner who is asked about going out."""
        return next(iter(self.partners_of(seat)), None)

    @property
    def company(self) -> set[int]:
        """The ids of the host and of the people who sit here."""
        return {self.match.host_id, *(seat.user_id for seat in self.seats if seat.user_id)}

    @property
    def to_move(self) -> Seat | None:
        return None if self.match.turn is None else self.seats[self.match.turn]

    @property
    def people(self) -> list[Seat]:
        """The seats that people are playing themselves."""
        return [seat for seat in self.seats if seat.played_by_person]

    @property
    def attendants(self) -> list[Seat]:
        """The seats whose presence keeps the match going: people's, or if bots stand in for them all, anyone's."""
        return self.people or self.seats

    @property
    def salts(self) -> list[str]:
        return [seat.salt for seat in self.seats if seat.salt]

    @property
    def sheet_waits(self) -> bool:
        """A score sheet stays until it is read, where that keeps no other person waiting."""
        people = self.people
        return self.match.allows.waiting and len(people) == 1 and not people[0].via_api and not self.awaits_first_deal

    def on_holiday_until(self, seat: Seat, now: datetime) -> datetime | None:
        """The end of the player's holiday, if it stops their clock in this match."""
        if seat.holiday_until is None or seat.holiday_until <= now:
            return None
        return seat.holiday_until if self.match.pace == Pace.CORRESPONDENCE and self.match.allows.waiting else None

    @property
    def awaits_first_deal(self) -> bool:
        return not self.game.in_play and self.game.result is None and self.match.status == Status.PLAYING


@dataclass(eq=False, repr=False)
class LockedTable(Table):
    """A private copy, inside the transaction that holds the match's lock. What is changed on it is saved."""

    now: datetime
    turn_is_new: bool = False

    def player(self, user: Visitor) -> Seat:
        """The user's seat in a match that is being played."""
        seat = self.seat_of(user)
        if seat is None:
            raise NotSeated
        self.check_playing()
        return seat

    def check_playing(self) -> None:
        if self.match.status == Status.OPEN:
            raise NotStarted
        if self.match.is_over:
            raise AlreadyOver

    def advance(self) -> None:
        """Counts a seating, a deal or a move."""
        self.match.version += 1
        self.match.moved_at = self.now

    def redraw(self) -> None:
        """Has every screen draw the table again, after a change that is stored elsewhere, such as its invitations."""
        self.match.revision += 1

    def count_chat_line(self) -> None:
        self.match.chat_lines += 1
