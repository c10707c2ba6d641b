"""What the API takes and gives.

Generated from the OpenAPI document by `make client`. Do not edit.
"""

from typing import Any, Literal, NotRequired, TypedDict


class AccountChanges(TypedDict):
    username: NotRequired[str]
    email: NotRequired[str | None]
    notify_by_email: NotRequired[bool]
    language: NotRequired[Literal["en", "vi"]]
    time_zone: NotRequired[str]
    listed: NotRequired[bool | None]
    password: NotRequired[str]


class App(TypedDict):
    id: str
    client_id: str
    name: str
    redirect_uris: list[str]
    created_at: str


class AppName(TypedDict):
    client_id: str
    name: str


class AskForReviewQuery(TypedDict):
    invite_code: NotRequired[str]


class BestMove(TypedDict):
    action: Literal["pass", "play"]
    cards: list[str]


class BlockedPlayer(TypedDict):
    id: str
    username: str | None
    since: str
    program: NotRequired[bool]


class BrowserKeys(TypedDict):
    p256dh: str
    auth: str


class Bye(TypedDict):
    round: int
    entry: int


class ChopPlay(TypedDict):
    seat: int
    cards: NotRequired[list[str]]
    shape: NotRequired[str | None]
    out: NotRequired[bool]


class Chopper(TypedDict):
    seat: int
    cards: list[str]
    shape: str


class Clock(TypedDict):
    turn_seconds: int
    reserve_seconds: int
    missed_turns: int


class ClockTerms(TypedDict):
    turn_seconds: NotRequired[int]
    reserve_seconds: NotRequired[int]
    missed_turns: NotRequired[int]


class Club(TypedDict):
    id: str
    name: str
    description: str
    terms: "ClubTerms"
    member_count: int
    created_at: str
    invite_code: str | None
    invite_url: str | None
    you: "Membership | None"


class ClubChange(TypedDict):
    name: NotRequired[str]
    description: NotRequired[str]
    terms: NotRequired["UsualTerms"]
    new_invite_code: NotRequired[bool]


class ClubInvitation(TypedDict):
    invite_code: NotRequired[str]


class ClubMember(TypedDict):
    role: Literal["owner", "admin", "member"]
    joined_at: str
    player: "Player"


class ClubStanding(TypedDict):
    rank: int
    player: "Player | None"
    name: str | None
    games: int
    wins: int
    stakes: int
    chips: int


class ClubTerms(TypedDict):
    ruleset: str
    options: dict[str, Any]
    players: int
    stake: int
    clock: "Clock"
    holidays: bool


class ConsentOutcome(TypedDict):
    redirect_to: str | None


class ConsentRequest(TypedDict):
    app: "AppName"
    owner: "Player | None"
    scope: Literal["play", "read"]
    leads_to: str | None
    user_code: str | None
    fault: str | None


class CreatedWebhook(TypedDict):
    id: str
    url: str
    types: list[str]
    active: bool
    created_at: str
    secret: str | None


Debt = TypedDict(
    "Debt",
    {
        "from": int,
        "to": int | None,
        "for": int | None,
        "cover": Literal["frozen", "last_card"] | None,
        "reason": Literal[
            "cards",
            "chop",
            "frozen",
            "instant_win",
            "leftover",
            "loser",
            "place",
            "three_of_spades",
        ],
        "resigned": bool,
        "items": "list[DebtItem]",
        "times": int,
        "owed": int,
        "relief": Literal["cap", "cut_short", "went_out"] | None,
        "stakes": int,
        "amount": int,
    },
)


class DebtItem(TypedDict):
    cards: list[str]
    shape: str | None
    stakes: int
    chopped_by: "Chopper | None"


class Deletion(TypedDict):
    password: NotRequired[str]


class Delivery(TypedDict):
    id: str
    type: str
    game: str
    tournament: str | None
    at: str
    status: Literal["pending", "delivered", "failed", "dropped"]
    attempts: int
    response_status: int | None
    error: str | None
    next_attempt_at: str | None


class DrawnRound(TypedDict):
    bye: NotRequired[int]
    changes: "list[EntryChange]"
    round: int
    tables: "list[DrawnTable]"


class DrawnTable(TypedDict):
    games: list[str]
    seats: list[int | None]
    table: int


class Drill(TypedDict):
    id: str
    game: str
    move: int
    view: "Game"
    history: "list[Move]"
    due_at: str


class DrillAnswer(TypedDict):
    action: Literal["play", "pass"]
    cards: NotRequired[list[str] | str | None]
    target: NotRequired[int | None]
    practice: NotRequired[bool]


class Entrant(TypedDict):
    client_seed: str
    entry: int
    player_id: str


class EntryChange(TypedDict):
    entry: int
    fee: NotRequired[int]
    kind: Literal["entered", "left", "removed", "substituted"]
    player_id: str


class Event(TypedDict):
    id: int
    type: str
    at: str
    game: NotRequired[str]
    tournament: NotRequired[str]
    club: NotRequired[str]
    sheet: NotRequired[str]
    webhook: NotRequired[str]
    player: NotRequired["Player"]
    message: NotRequired[int]


class Fault(TypedDict):
    code: str
    detail: str
    limit: NotRequired[float]
    path: list[str]


class FinalStanding(TypedDict):
    entry: int
    games: int
    player_id: str
    prize: int
    rank: int
    stakes: int
    wins: int
    withdrawn: bool


class Flaw(TypedDict):
    code: Literal[
        "bad_field",
        "clock",
        "commitment",
        "hands",
        "hash",
        "head",
        "illegal_move",
        "move",
        "not_a_record",
        "result",
        "seal",
        "unfinished",
        "unknown_format",
    ]
    move: int | None
    detail: str


class Friend(TypedDict):
    player: "Player"
    status: Literal["friend", "asked", "asking"]
    online: bool | None


class Game(TypedDict):
    id: str
    status: Literal["open", "active", "finished", "cancelled"]
    version: int
    creator: str
    created_at: str
    started_at: str | None
    finished_at: str | None
    ruleset: str
    rules: "Rules"
    house_rules: dict[str, Any]
    rated: bool
    stake: int
    hold: int
    max_loss: int
    clock: "Clock"
    holidays: bool
    private: bool
    invite_code: str | None
    invite_url: str | None
    expires_at: str | None
    commitment: str
    server_seed: str | None
    series: str
    previous: str | None
    rematch: str | None
    tournament: "TournamentTable | None"
    club: str | None
    seats: "list[Seat]"
    turn: int | None
    deadline: str | None
    now: str
    trick: int
    table: "Table | None"
    move_count: int
    head: str | None
    you: "You | None"
    result: "Result | None"


class GetClubQuery(TypedDict):
    invite_code: NotRequired[str]


class GetClubStandingsCsvQuery(TypedDict):
    since: NotRequired[str]
    until: NotRequired[str]


class GetConsentRequestQuery(TypedDict):
    request: NotRequired[str]
    user_code: NotRequired[str]


class GetGameQuery(TypedDict):
    after_version: NotRequired[int]
    invite_code: NotRequired[str]
    wait: NotRequired[float]


class GetInsightsQuery(TypedDict):
    ruleset: NotRequired[
        Literal[
            "classic",
            "street",
            "thirteen",
            "southern",
            "southern_count",
            "northern",
            "southern_full",
        ]
    ]


class GetLeaderboardQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]
    programs: NotRequired[bool]


class GetReckoningQuery(TypedDict):
    invite_code: NotRequired[str]


class GetRecordQuery(TypedDict):
    invite_code: NotRequired[str]


class GetReviewQuery(TypedDict):
    invite_code: NotRequired[str]


class GetRulingQuery(TypedDict):
    cards: NotRequired[list[str] | str]
    invite_code: NotRequired[str]


class GetSheetCsvQuery(TypedDict):
    invite_code: NotRequired[str]


class GetSheetQuery(TypedDict):
    after_version: NotRequired[int]
    invite_code: NotRequired[str]
    wait: NotRequired[float]


class GetStandingsCsvQuery(TypedDict):
    invite_code: NotRequired[str]


class GetStatementQuery(TypedDict):
    game: NotRequired[str]
    holds: NotRequired[bool]
    since: NotRequired[str]
    until: NotRequired[str]


class GetTournamentQuery(TypedDict):
    after_version: NotRequired[int]
    invite_code: NotRequired[str]
    wait: NotRequired[float]


class GetTournamentRecordQuery(TypedDict):
    invite_code: NotRequired[str]


class Hand(TypedDict):
    places: list[int]
    left: NotRequired["list[Left]"]
    frozen: NotRequired[list[int]]
    chops: NotRequired["list[list[ChopPlay]]"]
    instant_win: NotRequired[
        Literal[
            "dragon",
            "five_pair_run",
            "four_threes",
            "four_twos",
            "one_colour",
            "six_pairs",
            "three_pairs_from_three",
        ]
        | None
    ]
    last_play: NotRequired[list[str]]
    covered_by: NotRequired[int | None]
    id: str
    number: int
    at: str
    struck: bool
    payments: "list[Payment]"
    debts: "list[Debt]"


class Hint(TypedDict):
    action: Literal["pass", "peek", "play", "resign"]
    cards: list[str]
    target: int | None
    version: int


class Holiday(TypedDict):
    until: str | None
    days_left: float


class InsightGame(TypedDict):
    game: str
    finished_at: str
    luck: float
    loss: float


class InsightMonth(TypedDict):
    month: str
    games: int
    luck: float
    loss: float


class Insights(TypedDict):
    games: int
    luck: float
    loss: float
    months: "list[InsightMonth]"
    recent: "list[InsightGame]"
    mistakes: "list[MistakeKind]"
    drills: int
    drills_due: int
    rulesets: list[str]


class Invitation(TypedDict):
    username: str
    seat: NotRequired[int | None]


class IssuedToken(TypedDict):
    id: str
    name: str
    scope: Literal["account", "play", "read"]
    created_at: str
    app: "AppName | None"
    expires_at: str | None
    last_used_on: str | None
    max_hold: int | None
    token: str | None


class Join(TypedDict):
    client_seed: NotRequired[str]
    revision: NotRequired[int]
    invite_code: NotRequired[str | None]


class LedgerEntry(TypedDict):
    id: int
    at: str
    kind: Literal["grant", "hold", "release", "payment", "adjustment"]
    amount: int
    balance: int
    held: int
    game: str | None
    payment: int | None
    counterparty: "Player | None"
    reason: str
    tournament: str | None


class Left(TypedDict):
    count: NotRequired[int | None]
    cards: NotRequired[list[str]]
    bombs: NotRequired[list[str]]


class ListAppsQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListBlocksQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListClubMembersQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListClubStandingsQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]
    since: NotRequired[str]
    until: NotRequired[str]


class ListClubsQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListDeliveriesQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListDrillsQuery(TypedDict):
    cursor: NotRequired[str]
    game: NotRequired[str]
    limit: NotRequired[int]


class ListEventsQuery(TypedDict):
    after: NotRequired[int]
    latest: NotRequired[bool]
    limit: NotRequired[int]
    wait: NotRequired[int]


class ListFriendsQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]
    online: NotRequired[bool]
    player: NotRequired[str]
    status: NotRequired[Literal["friend", "asked", "asking"]]


class ListGamesQuery(TypedDict):
    club: NotRequired[str]
    cursor: NotRequired[str]
    finished_since: NotRequired[str]
    invited: NotRequired[bool]
    limit: NotRequired[int]
    mine: NotRequired[bool]
    order: NotRequired[Literal["created", "finished"]]
    player: NotRequired[str]
    ruleset: NotRequired[
        Literal[
            "classic",
            "street",
            "thirteen",
            "southern",
            "southern_count",
            "northern",
            "southern_full",
        ]
    ]
    series: NotRequired[str]
    since: NotRequired[str]
    status: NotRequired[Literal["open", "active", "finished", "cancelled"]]
    until: NotRequired[str]


class ListLedgerQuery(TypedDict):
    cursor: NotRequired[str]
    game: NotRequired[str]
    holds: NotRequired[bool]
    limit: NotRequired[int]
    since: NotRequired[str]
    until: NotRequired[str]


class ListMessagesQuery(TypedDict):
    after_message: NotRequired[int]
    cursor: NotRequired[str]
    limit: NotRequired[int]
    wait: NotRequired[int]


class ListMovesQuery(TypedDict):
    after_move: NotRequired[int]
    cursor: NotRequired[str]
    invite_code: NotRequired[str]
    limit: NotRequired[int]


class ListProgramsQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListRatingsQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListRulesetsQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListScoreHistoryQuery(TypedDict):
    cursor: NotRequired[str]
    invite_code: NotRequired[str]
    limit: NotRequired[int]


class ListSheetsQuery(TypedDict):
    club: NotRequired[str]
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListStandingsQuery(TypedDict):
    cursor: NotRequired[str]
    invite_code: NotRequired[str]
    limit: NotRequired[int]


class ListSubscriptionsQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListTokensQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListTournamentGamesQuery(TypedDict):
    cursor: NotRequired[str]
    invite_code: NotRequired[str]
    limit: NotRequired[int]
    round: NotRequired[int]


class ListTournamentTablesQuery(TypedDict):
    cursor: NotRequired[str]
    invite_code: NotRequired[str]
    limit: NotRequired[int]
    round: NotRequired[int]


class ListTournamentsQuery(TypedDict):
    club: NotRequired[str]
    cursor: NotRequired[str]
    limit: NotRequired[int]
    mine: NotRequired[bool]
    status: NotRequired[Literal["open", "active", "finished", "cancelled"]]


class ListTurnsQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class ListWebhooksQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]


class MailedToken(TypedDict):
    token: str


class MarkedAnswer(TypedDict):
    id: str
    right: bool
    verdict: Literal["best", "blunder", "good", "mistake"]
    loss: float
    best: "BestMove"
    why: "Why | None"
    due_at: str


class Me(TypedDict):
    id: str
    username: str | None
    email: str | None
    email_confirmed: bool
    notify_by_email: bool
    language: Literal["en", "vi"]
    time_zone: str
    guest: bool
    balance: int
    held: int
    rating: int
    provisional: bool
    listed: bool | None
    holiday: "Holiday"
    next_commitment: str
    program: NotRequired[bool]


class Membership(TypedDict):
    role: Literal["owner", "admin", "member"]
    joined_at: str


class Message(TypedDict):
    id: int
    game: str
    player: "Player"
    text: str
    at: str


class MistakeKind(TypedDict):
    code: Literal[
        "broke_bomb",
        "broke_run",
        "broke_set",
        "kept_two_too_long",
        "let_last_card_out",
        "missed_going_out",
        "passed_up_discard",
        "passed_up_lead",
        "spent_two_early",
    ]
    count: int
    loss: float


class Move(TypedDict):
    action: Literal["play", "pass", "resign", "peek"]
    at: str
    by: Literal["player", "bot", "timeout", "order", "operator", "withdrawal"]
    cards: list[str]
    ends_trick: bool
    hash: str
    number: int
    seat: int
    shape: str | None
    target: int | None
    trick: int


class MyEntry(TypedDict):
    state: Literal["accepted", "entered", "leaving", "offered", "waiting", "withdrawn"]
    entry: int | None
    game: str | None
    bye: bool
    withdrawn_because: Literal["left", "removed", "timeouts"] | None


class NewAccount(TypedDict):
    id: str
    username: str | None
    token: str | None
    mail_is_set_up: bool
    program: NotRequired[bool]


class NewApp(TypedDict):
    name: str
    redirect_uris: NotRequired[list[str]]


class NewBot(TypedDict):
    level: Literal["easy", "medium", "expert", "master"]


class NewChopPlay(TypedDict):
    seat: int
    cards: NotRequired[list[str] | str]
    shape: NotRequired[
        Literal[
            "quad",
            "pair_run:3",
            "pair_run:4",
            "pair_run:5",
            "pair_run:6",
            "pair_run:7",
            "pair_run:8",
            "pair_run:9",
            "quad_run:2",
            "quad_run:3",
            "quad_run:4",
        ]
        | None
    ]
    out: NotRequired[bool]


class NewClub(TypedDict):
    name: str
    description: NotRequired[str]
    terms: NotRequired["UsualTerms"]


class NewConsent(TypedDict):
    request: NotRequired[str]
    user_code: NotRequired[str]
    allow: bool
    max_hold: NotRequired[int | None]


class NewHand(TypedDict):
    places: list[int]
    left: NotRequired[list[list[str] | str | dict[str, Any] | None]]
    frozen: NotRequired[list[int]]
    chops: NotRequired["list[list[NewChopPlay]]"]
    instant_win: NotRequired[
        Literal[
            "dragon",
            "five_pair_run",
            "four_twos",
            "six_pairs",
            "four_threes",
            "three_pairs_from_three",
            "one_colour",
        ]
        | None
    ]
    last_play: NotRequired[list[str] | str | None]
    covered_by: NotRequired[int | None]


class NewHoliday(TypedDict):
    until: str


class NewMessage(TypedDict):
    text: str


class NewMove(TypedDict):
    action: Literal["play", "pass", "resign", "peek"]
    cards: NotRequired[list[str] | str | None]
    target: NotRequired[int | None]
    version: NotRequired[int | None]


class NewOrders(TypedDict):
    auto_pass: NotRequired[bool]
    trick: NotRequired[int | None]
    pass_trick: NotRequired[bool]
    play: NotRequired[list[str] | str | None]


class NewRepeat(TypedDict):
    every: Literal["week"]
    until: NotRequired[str | None]


class NewReport(TypedDict):
    player: str
    game: NotRequired[str | None]
    club: NotRequired[str | None]
    sheet: NotRequired[str | None]
    invite_code: NotRequired[str]
    message: NotRequired[int | None]
    reason: str


class NewSheet(TypedDict):
    players: "list[NewSheetPlayer]"
    ruleset: NotRequired[
        Literal[
            "classic",
            "street",
            "thirteen",
            "southern",
            "southern_count",
            "northern",
            "southern_full",
        ]
    ]
    options: NotRequired[dict[str, Any]]
    stake: NotRequired[int]
    club: NotRequired[str | None]


class NewSheetPlayer(TypedDict):
    name: NotRequired[str]
    username: NotRequired[str]


class NewSubscription(TypedDict):
    endpoint: str
    expirationTime: NotRequired[int | None]
    keys: "BrowserKeys"


class NewTable(TypedDict):
    ruleset: NotRequired[
        Literal[
            "classic",
            "street",
            "thirteen",
            "southern",
            "southern_count",
            "northern",
            "southern_full",
        ]
    ]
    players: NotRequired[int]
    clock: NotRequired["ClockTerms"]
    holidays: NotRequired[bool]
    stake: NotRequired[int]
    client_seed: NotRequired[str]
    options: NotRequired[dict[str, Any]]
    bots: NotRequired[list[Literal["easy", "medium", "expert", "master"]]]
    invite: NotRequired[list[str]]
    private: NotRequired[bool]
    club: NotRequired[str | None]
    expires_at: NotRequired[str | None]


class NewToken(TypedDict):
    username: NotRequired[str]
    password: NotRequired[str]
    name: NotRequired[str]
    scope: NotRequired[Literal["read", "play", "account"]]
    max_hold: NotRequired[int | None]


class NewTournament(TypedDict):
    name: str
    description: NotRequired[str]
    terms: NotRequired["TableTerms"]
    rounds: int
    games_per_round: NotRequired[int]
    entry_fee: NotRequired[int]
    prizes: NotRequired[list[int]]
    private: NotRequired[bool]
    starts_at: NotRequired[str | None]
    time_zone: NotRequired[str]
    repeat: NotRequired["NewRepeat | None"]
    max_players: NotRequired[int]
    late_entry: NotRequired[bool]
    bot: NotRequired[Literal["easy", "medium", "expert", "master"] | None]
    club: NotRequired[str | None]


class NewWebhook(TypedDict):
    url: str
    types: NotRequired[
        list[
            Literal[
                "webhook_switched_off",
                "club_role_changed",
                "sheet_named",
                "tournament_started",
                "round_started",
                "tournament_changed",
                "tournament_not_repeated",
                "tournament_finished",
                "tournament_cancelled",
                "entry_removed",
                "entrant_awaited",
                "place_offered",
                "invited",
                "invitation_declined",
                "table_waiting",
                "seat_lost",
                "game_started",
                "your_turn",
                "deadline_near",
                "game_finished",
                "game_cancelled",
                "holiday_limit",
            ]
        ]
    ]


class Offer(TypedDict):
    player: "Player"
    substitute: "Player"
    accepted: bool


class Orders(TypedDict):
    auto_pass: bool
    trick: int | None
    pass_trick: bool
    play: list[str] | None


class PasswordChange(TypedDict):
    old_password: NotRequired[str]
    password: str
    username: NotRequired[str]
    email: NotRequired[str]


class PasswordReset(TypedDict):
    token: str
    password: str


Payment = TypedDict(
    "Payment",
    {
        "amount": int,
        "for": NotRequired[int],
        "from": int,
        "reason": Literal[
            "cards",
            "chop",
            "frozen",
            "instant_win",
            "leftover",
            "loser",
            "place",
            "three_of_spades",
        ],
        "stakes": int,
        "to": int,
    },
)


class Peeked(TypedDict):
    cards: list[str]
    move: int
    seat: int


class Penalties(TypedDict):
    black_two: int
    four_pairs: int
    frozen: int
    quad: int
    red_two: int
    three_pairs: int


class PlayRuling(TypedDict):
    legal: bool
    code: str | None
    detail: str | None


class Player(TypedDict):
    id: str
    username: str | None
    program: NotRequired[bool]


class Position(TypedDict):
    ruleset: NotRequired[
        Literal[
            "classic",
            "street",
            "thirteen",
            "southern",
            "southern_count",
            "northern",
            "southern_full",
        ]
    ]
    options: NotRequired[dict[str, Any]]
    stake: NotRequired[int]
    hands: list[list[str] | str]
    opener: NotRequired[int | None]
    moves: NotRequired["list[SeatMove]"]


class Prize(TypedDict):
    amount: int
    entry: int
    player_id: str


class Problem(TypedDict):
    status: int
    title: str
    code: Literal[
        "malformed",
        "invalid",
        "unauthenticated",
        "forbidden",
        "not_seated",
        "not_found",
        "method_not_allowed",
        "too_slow",
        "stale_version",
        "stale_trick",
        "not_open",
        "not_started",
        "not_finished",
        "already_seated",
        "insufficient_chips",
        "games_unfinished",
        "refill_unavailable",
        "too_many_games",
        "too_many_webhooks",
        "too_large",
        "idempotency_key_reused",
        "throttled",
        "server_error",
        "unavailable",
        "outcome_unknown",
        "events_expired",
        "over_token_limit",
        "mail_not_set_up",
        "too_many_friends",
        "too_many_blocks",
        "club_full",
        "too_many_clubs",
        "has_played",
        "house_limit",
        "too_many_tournaments",
        "place_held",
        "too_few_entrants",
        "entrants_absent",
        "under_way",
        "too_many_apps",
        "invitation_needed",
        "terms_changed",
        "sheet_full",
        "terms_fixed",
        "game_over",
        "not_in_play",
        "cannot_resign",
        "cannot_peek",
        "cards_not_held",
        "not_a_combination",
        "locked_out",
        "not_your_turn",
        "must_lead",
        "must_open_with_lowest",
        "does_not_beat",
        "cannot_finish_on_two",
    ]
    detail: str
    errors: NotRequired[dict[str, list[str]]]
    faults: NotRequired["list[Fault]"]
    cause: NotRequired[str]
    at: NotRequired[str]
    counted: NotRequired[str]
    option: NotRequired[str]
    move: NotRequired[int]
    absent: NotRequired[list[str]]


class Profile(TypedDict):
    id: str
    username: str | None
    guest: bool
    rating: int
    games: int
    rated_games: int
    places: list[int]
    rated_places: list[int]
    provisional: bool
    bot: NotRequired[str]
    program: NotRequired[bool]


class PushKey(TypedDict):
    key: str


class QuickJoin(TypedDict):
    ruleset: NotRequired[
        Literal[
            "classic",
            "street",
            "thirteen",
            "southern",
            "southern_count",
            "northern",
            "southern_full",
        ]
    ]
    players: NotRequired[int]
    clock: NotRequired["ClockTerms"]
    holidays: NotRequired[bool]
    stake: NotRequired[int]
    client_seed: NotRequired[str]


class RatingStep(TypedDict):
    rating: int
    change: int
    day: str
    game: str | None
    at: str | None


class Reckoning(TypedDict):
    debts: "list[Debt]"


class Record(TypedDict):
    clock: NotRequired["SealedClock"]
    hands: list[list[str]]
    head: str
    header: "RecordHeader"
    moves: "list[Move]"
    names: list[str | None]
    result: "Result"
    seal: NotRequired["Seal"]
    server_seed: str


class RecordHeader(TypedDict):
    clock: NotRequired["SealedClock"]
    commitment: str
    format: str
    game: str
    opener: int | None
    previous: str | None
    rules: "Rules"
    ruleset: str
    seats: "list[RecordSeat]"
    stake: int
    started_at: str


class RecordSeat(TypedDict):
    bot: str | None
    client_seed: str
    player_id: str | None
    seat: int


class Renewal(TypedDict):
    commitment: str
    from_games: list[int]
    round: int
    seed: str


class RenewedCommitment(TypedDict):
    commitment: str
    round: int
    from_games: list[int]


class Repeat(TypedDict):
    every: Literal["week"]
    until: str | None
    time_zone: str
    next_at: str | None


class Report(TypedDict):
    id: str
    player: "Player"
    game: str | None
    club: str | None
    message: int | None
    reason: str
    created_at: str


class ResetRequest(TypedDict):
    email: str


class Resignation(TypedDict):
    place: int
    ends_game: bool
    debts: "list[Debt]"
    may_rise: bool


class Result(TypedDict):
    instant_win: (
        Literal[
            "dragon",
            "five_pair_run",
            "four_threes",
            "four_twos",
            "one_colour",
            "six_pairs",
            "three_pairs_from_three",
        ]
        | None
    )
    payments: "list[Payment]"
    places: list[int]


class Review(TypedDict):
    status: Literal["queued", "ready"]
    moves: "list[ReviewedMove]"
    seats: "list[ReviewedSeat]"


class ReviewedMove(TypedDict):
    best: "BestMove"
    loss: float
    number: int
    seat: int
    verdict: Literal["best", "blunder", "good", "mistake"]
    why: "Why | None"


class ReviewedSeat(TypedDict):
    deal: float
    expected: list[float]
    loss: float
    seat: int


class RoleChange(TypedDict):
    role: Literal["owner", "admin", "member"]


class RoundSeat(TypedDict):
    entry: int | None
    player: "Player | None"
    stakes: int


class RoundTable(TypedDict):
    round: int
    table: int
    seats: "list[RoundSeat]"
    games: list[str]
    playing: bool


class RuleSet(TypedDict):
    name: str
    description: str
    rules: "Rules"


class Rules(TypedDict):
    bombs: dict[str, list[str]]
    covers: NotRequired[list[Literal["frozen", "last_card"]]]
    finish_on_two: bool
    first_lead: Literal["lowest_card", "winner"]
    follow_suit: bool
    instant_win_price: int
    instant_wins: list[
        Literal[
            "dragon",
            "five_pair_run",
            "four_threes",
            "four_twos",
            "one_colour",
            "six_pairs",
            "three_pairs_from_three",
        ]
    ]
    interrupts: list[str]
    jump_in: bool
    loss_cap: int | None
    pair_runs: bool
    pass_locks_out: bool
    peeks: int
    penalties: "Penalties | None"
    place_prices: NotRequired[list[int]]
    scoring: Literal["loser_pays", "per_card", "ranked", "winner_takes_all"]
    three_of_spades_left: NotRequired[int]
    three_of_spades_win: NotRequired[int]
    three_player_deal: int
    twos_in_runs: bool


class Ruling(TypedDict):
    turn: int | None
    table: "Table | None"
    legal_plays: list[list[list[str]]]
    result: "Result | None"


class ScoreHistory(TypedDict):
    entry: int
    stakes: list[int]


class Screen(TypedDict):
    on_screen: str


class Seal(TypedDict):
    checkpoint: str
    endorsements: NotRequired[list[str]]
    index: int
    key: str
    proof: list[str]


class SealedClock(TypedDict):
    missed_turns: int
    reserve_seconds: int
    turn_seconds: int


class SearchPlayersQuery(TypedDict):
    cursor: NotRequired[str]
    limit: NotRequired[int]
    q: NotRequired[str]


class Seat(TypedDict):
    seat: int
    player: "Player | None"
    bot: Literal["easy", "medium", "expert", "master"] | None
    invited: "Player | None"
    invitation_declined: bool
    present: bool | None
    return_by: str | None
    client_seed: str
    state: Literal["free", "frozen", "out", "playing", "resigned", "waiting"]
    cards_left: int
    declined: bool
    locked_out: bool
    place: int | None
    timed_out: bool
    away_until: str | None
    reserve_seconds: int
    series_stakes: int
    rating_change: int | None


class SeatHoliday(TypedDict):
    seat: int
    holiday: "Holiday"


class SeatMove(TypedDict):
    action: Literal["play", "pass", "resign", "peek"]
    cards: NotRequired[list[str] | str | None]
    target: NotRequired[int | None]
    seat: int


class Seed(TypedDict):
    client_seed: NotRequired[str]


Settlement = TypedDict("Settlement", {"from": int, "to": int, "stakes": int, "amount": int})


class Sheet(TypedDict):
    id: str
    version: int
    created_at: str
    keeper: "Player"
    club: str | None
    ruleset: str
    stake: int
    players: "list[SheetPlayer]"
    rules: "Rules"
    house_rules: dict[str, Any]
    hands: "list[Hand]"
    totals: list[int]
    settle: "list[Settlement]"
    writable: NotRequired[bool]
    invite_code: NotRequired[str | None]
    invite_url: NotRequired[str | None]


class SheetChange(TypedDict):
    new_invite_code: NotRequired[bool]


class SheetPlayer(TypedDict):
    seat: int
    name: str | None
    player: "Player | None"
    disowned: bool


class SheetSummary(TypedDict):
    id: str
    version: int
    created_at: str
    keeper: "Player"
    club: str | None
    ruleset: str
    stake: int
    players: "list[SheetPlayer]"


class SignIn(TypedDict):
    username: str
    password: str


class SignUp(TypedDict):
    username: NotRequired[str]
    password: NotRequired[str]
    email: NotRequired[str | None]
    time_zone: NotRequired[str]
    invite_code: NotRequired[str | None]
    guest: NotRequired[bool]
    session: NotRequired[bool]


class SigningKey(TypedDict):
    key: str
    since: str


class SigningKeys(TypedDict):
    origin: str
    keys: "list[SigningKey]"
    endorsements: list[str]


class Standing(TypedDict):
    rank: int
    entry: int | None
    player: "Player"
    stakes: int
    games: int
    wins: int
    withdrawn: bool
    prize: int


class StreamGameQuery(TypedDict):
    after_message: NotRequired[int]
    after_move: NotRequired[int]
    invite_code: NotRequired[str]


class StreamMyGamesQuery(TypedDict):
    after_event: NotRequired[int]
    except_game: NotRequired[str]


class StreamRecordsQuery(TypedDict):
    after: NotRequired[str]
    club: NotRequired[str]
    finished_since: NotRequired[str]
    invited: NotRequired[bool]
    mine: NotRequired[bool]
    player: NotRequired[str]
    ruleset: NotRequired[
        Literal[
            "classic",
            "street",
            "thirteen",
            "southern",
            "southern_count",
            "northern",
            "southern_full",
        ]
    ]
    series: NotRequired[str]
    since: NotRequired[str]
    status: NotRequired[Literal["open", "active", "finished", "cancelled"]]
    until: NotRequired[str]


class Subscription(TypedDict):
    id: str
    endpoint: str
    created_at: str


class Substitution(TypedDict):
    player: str
    substitute: str


class Table(TypedDict):
    cards: list[str]
    seat: int
    shape: str


class TableTerms(TypedDict):
    ruleset: NotRequired[
        Literal[
            "classic",
            "street",
            "thirteen",
            "southern",
            "southern_count",
            "northern",
            "southern_full",
        ]
    ]
    players: NotRequired[int]
    clock: NotRequired["ClockTerms"]
    holidays: NotRequired[bool]
    options: NotRequired[dict[str, Any]]


class Token(TypedDict):
    id: str
    name: str
    scope: Literal["account", "play", "read"]
    created_at: str
    app: "AppName | None"
    expires_at: str | None
    last_used_on: str | None
    max_hold: int | None


class Tournament(TypedDict):
    id: str
    name: str
    description: str
    club: str | None
    status: Literal["open", "active", "finished", "cancelled"]
    version: int
    revision: int
    organiser: "Player"
    created_at: str
    starts_at: str | None
    expires_at: str | None
    started_at: str | None
    finished_at: str | None
    cancelled_because: (
        Literal["expired", "operator", "organiser", "organiser_left", "too_few"] | None
    )
    repeat: "Repeat | None"
    next: str | None
    terms: "TournamentTerms"
    rules: "Rules"
    rounds: int
    round: int
    games_per_round: int
    entry_fee: int
    prizes: list[int]
    pot: int
    entrants: int
    max_players: int
    bot: Literal["easy", "medium", "expert", "master"] | None
    byes: "list[Bye]"
    late_entry: bool
    takes_late_entries: bool
    holiday_days: int | None
    private: bool
    invite_code: str | None
    invite_url: str | None
    commitment: str
    seed: str | None
    renewals: "list[RenewedCommitment]"
    takes_substitutes: bool
    offers: "list[Offer]"
    you: "MyEntry | None"


class TournamentChanges(TypedDict):
    name: NotRequired[str]
    description: NotRequired[str]
    terms: NotRequired["TableTerms"]
    rounds: NotRequired[int]
    games_per_round: NotRequired[int]
    entry_fee: NotRequired[int]
    prizes: NotRequired[list[int]]
    private: NotRequired[bool]
    starts_at: NotRequired[str | None]
    time_zone: NotRequired[str]
    repeat: NotRequired["NewRepeat | None"]
    max_players: NotRequired[int]
    late_entry: NotRequired[bool]
    bot: NotRequired[Literal["easy", "medium", "expert", "master"] | None]


class TournamentClock(TypedDict):
    missed_turns: int
    reserve_seconds: int
    turn_seconds: int


class TournamentRecord(TypedDict):
    commitment: str
    description: NotRequired[str]
    endorsements: NotRequired[list[str]]
    entrants: "list[Entrant]"
    format: str
    games: "list[Record]"
    id: str
    name: str
    names: dict[str, str | None]
    prizes: "list[Prize]"
    renewals: NotRequired["list[Renewal]"]
    rounds: "list[DrawnRound]"
    seed: str
    signature: "TournamentSignature"
    standings: "list[FinalStanding]"
    terms: "TournamentRecordTerms"


class TournamentRecordTerms(TypedDict):
    bot: str | None
    clock: "TournamentClock"
    entry_fee: int
    games_per_round: int
    holiday_days: NotRequired[int]
    holidays: bool
    late_entry: NotRequired[bool]
    players: int
    prizes: list[int]
    rounds: int
    rules: dict[str, Any]
    ruleset: str


class TournamentSignature(TypedDict):
    key: str
    note: str


class TournamentTable(TypedDict):
    id: str
    round: int | None
    table: int | None


class TournamentTerms(TypedDict):
    ruleset: str
    options: dict[str, Any]
    players: int
    clock: "Clock"
    holidays: bool


class UsualTerms(TypedDict):
    ruleset: NotRequired[
        Literal[
            "classic",
            "street",
            "thirteen",
            "southern",
            "southern_count",
            "northern",
            "southern_full",
        ]
    ]
    players: NotRequired[int]
    clock: NotRequired["ClockTerms"]
    holidays: NotRequired[bool]
    stake: NotRequired[int]
    options: NotRequired[dict[str, Any]]


class Verdict(TypedDict):
    valid: bool
    problems: "list[Flaw]"
    warnings: NotRequired["list[Flaw]"]


class Versus(TypedDict):
    games: int
    ahead: int
    behind: int
    stakes: int


class Webhook(TypedDict):
    id: str
    url: str
    types: list[str]
    active: bool
    created_at: str


class WebhookChanges(TypedDict):
    types: list[
        Literal[
            "webhook_switched_off",
            "club_role_changed",
            "sheet_named",
            "tournament_started",
            "round_started",
            "tournament_changed",
            "tournament_not_repeated",
            "tournament_finished",
            "tournament_cancelled",
            "entry_removed",
            "entrant_awaited",
            "place_offered",
            "invited",
            "invitation_declined",
            "table_waiting",
            "seat_lost",
            "game_started",
            "your_turn",
            "deadline_near",
            "game_finished",
            "game_cancelled",
            "holiday_limit",
        ]
    ]


class Why(TypedDict):
    code: Literal[
        "broke_bomb",
        "broke_run",
        "broke_set",
        "kept_two_too_long",
        "let_last_card_out",
        "missed_going_out",
        "passed_up_discard",
        "passed_up_lead",
        "spent_two_early",
    ]
    detail: str


WouldCover = TypedDict("WouldCover", {"pass": bool, "plays": list[list[str]]})


class You(TypedDict):
    seat: int
    hand: list[str]
    legal_plays: list[list[str]]
    can_pass: bool
    peeks_left: int
    peeked: "list[Peeked]"
    orders: "Orders"
    would_cover: NotRequired["WouldCover"]
