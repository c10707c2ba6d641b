"""Every operation of the API.

Generated from the OpenAPI document by `make client`. Do not edit.
"""

# mypy: disable-error-code="empty-body"

from typing import Unpack

from tienlen_client import types
from tienlen_client.calls import Event, Paged, Records, Single, Streamed, route


class Operations:
    @Single
    @route("POST", "/accounts")
    def sign_up(self, /, **body: Unpack[types.SignUp]) -> types.NewAccount:
        """Sign up, and get 1,000 chips.

        Needs no sign-in.
        """

    @Paged
    @route("GET", "/clubs")
    def list_clubs(self, /, **query: Unpack[types.ListClubsQuery]) -> types.Club:
        """List my clubs, in the order in which I joined them.

        Needs scope `read`.
        """

    @Single
    @route("POST", "/clubs")
    def create_club(self, /, **body: Unpack[types.NewClub]) -> types.Club:
        """Make a club, which I then own.

        Needs scope `account`.
        """

    @Single
    @route("GET", "/clubs/{id}")
    def get_club(self, id: str, /, **query: Unpack[types.GetClubQuery]) -> types.Club:
        """Read a club of mine, or one whose code I hold.

        Needs no sign-in.
        """

    @Single
    @route("PATCH", "/clubs/{id}")
    def change_club(self, id: str, /, **body: Unpack[types.ClubChange]) -> types.Club:
        """Change a club, as its owner or an admin. Tables that are open keep their terms.

        Needs scope `account`.
        """

    @Single
    @route("DELETE", "/clubs/{id}")
    def delete_club(self, id: str, /) -> None:
        """Delete a club and its standings, as its owner. Its games stay, and stay private.

        Needs scope `account`.
        """

    @Single
    @route("GET", "/clubs/{id}/invitation.svg")
    def get_club_qr_code(self, id: str, /) -> bytes:
        """Draw the club's `invite_url` as a QR code, for its owner or an admin.

        Needs scope `account`.
        """

    @Single
    @route("POST", "/clubs/{id}/join")
    def join_club(self, id: str, /, **body: Unpack[types.ClubInvitation]) -> types.Club:
        """Join a club by its code. If I am a member already, nothing changes.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/clubs/{id}/leave")
    def leave_club(self, id: str, /) -> None:
        """Leave a club. I keep my own games, tournaments and records.

        For its owner this needs scope `account`. The longest-standing admin, or else member,
        then takes over. If there is none, the club is deleted.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/clubs/{id}/members")
    def list_club_members(
        self, id: str, /, **query: Unpack[types.ListClubMembersQuery]
    ) -> types.ClubMember:
        """List a club's members, the longest-standing first.

        Needs scope `read`.
        """

    @Single
    @route("PATCH", "/clubs/{id}/members/{username}")
    def set_club_role(
        self, id: str, username: str, /, **body: Unpack[types.RoleChange]
    ) -> types.ClubMember:
        """Change a member's role, as the owner. If I make another the owner, I become an admin.

        Needs scope `account`.
        """

    @Single
    @route("DELETE", "/clubs/{id}/members/{username}")
    def remove_club_member(self, id: str, username: str, /) -> None:
        """Remove a member whose role is below mine. This replaces the club's code.

        Needs scope `account`.
        """

    @Paged
    @route("GET", "/clubs/{id}/standings")
    def list_club_standings(
        self, id: str, /, **query: Unpack[types.ListClubStandingsQuery]
    ) -> types.ClubStanding:
        """List all who have played in the club's games or on its sheets, best first.

        Needs scope `read`.
        """

    @Single
    @route("GET", "/clubs/{id}/standings.csv")
    def get_club_standings_csv(
        self, id: str, /, **query: Unpack[types.GetClubStandingsCsvQuery]
    ) -> str:
        """Download the standings as CSV.

        Needs scope `read`.
        """

    @Single
    @route("GET", "/consent")
    def get_consent_request(
        self, /, **query: Unpack[types.GetConsentRequestQuery]
    ) -> types.ConsentRequest:
        """Read what an app asks for. For this site's consent screen.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/consent")
    def answer_consent_request(self, /, **body: Unpack[types.NewConsent]) -> types.ConsentOutcome:
        """Let an app in, or decline. For this site's consent screen: only a session can allow.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/email-confirmations")
    def confirm_email(self, /, **body: Unpack[types.MailedToken]) -> None:
        """Confirm an email address.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/email-restorations")
    def restore_email(self, /, **body: Unpack[types.MailedToken]) -> None:
        """Undo a change of email address, within a week.

        Ends every token, session and push subscription, and any password set since, and
        switches webhooks off. The restored address is sent a link that resets the password.

        Needs no sign-in.
        """

    @Paged
    @route("GET", "/games")
    def list_games(self, /, **query: Unpack[types.ListGamesQuery]) -> types.Game:
        """List public games, mine and my clubs', newest first.

        With `status=open`, a host's or an address's tables past its share come after the rest.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/games")
    def open_table(self, /, **body: Unpack[types.NewTable]) -> types.Game:
        """Open a table.

        I take seat 0, `invite` keeps the next seats, and `bots` take the last. A full table is
        dealt at once.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/games/{id}")
    def get_game(self, id: str, /, **query: Unpack[types.GetGameQuery]) -> types.Game:
        """Read a game as I may see it, or wait for it to change.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/games/{id}/bots")
    def add_bot(self, id: str, /, **body: Unpack[types.NewBot]) -> types.Game:
        """Fill a free seat of my table with a bot.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/games/{id}/hint")
    def get_hint(self, id: str, /) -> types.Hint:
        """Get a good move for me, when I play only bots and for no stake.

        Needs scope `read`.
        """

    @Paged
    @route("GET", "/games/{id}/holidays")
    def list_table_holidays(self, id: str, /) -> types.SeatHoliday:
        """List how long each player at my table is away, and could yet be.

        It is empty for a game that has ended, or whose term `holidays` is false.

        Needs scope `read`.
        """

    @Single
    @route("POST", "/games/{id}/invite")
    def invite(self, id: str, /, **body: Unpack[types.Invitation]) -> types.Game:
        """Keep a free seat of my table for a player.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/games/{id}/join")
    def join_game(self, id: str, /, **body: Unpack[types.Join]) -> types.Game:
        """Take the seat kept for me, or the first free one.

        The last seat deals, or else the table stays open until its absent players are back.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/games/{id}/leave")
    def leave_game(self, id: str, /) -> types.Game:
        """Free my seat before the deal, or decline an invitation.

        This cancels the game if I opened it, or if it is the rematch of a game of mine.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/games/{id}/messages")
    def list_messages(self, id: str, /, **query: Unpack[types.ListMessagesQuery]) -> types.Message:
        """List what was said at my table, oldest first, in every game of its series that I sit at.

        Players whom I have blocked are left out. A game's stream ends with the game. After
        that, `wait` brings each new message.

        Needs scope `read`.
        """

    @Single
    @route("POST", "/games/{id}/messages")
    def write_message(self, id: str, /, **body: Unpack[types.NewMessage]) -> types.Message:
        """Say something to those who sit at my table: before, during or after the game.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/games/{id}/moves")
    def list_moves(self, id: str, /, **query: Unpack[types.ListMovesQuery]) -> types.Move:
        """List a game's moves, oldest first.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/games/{id}/moves")
    def make_move(self, id: str, /, **body: Unpack[types.NewMove]) -> types.Game:
        """Play, pass, resign or peek. The answer is the game after the move.

        Needs scope `play`.
        """

    @Single
    @route("PUT", "/games/{id}/orders")
    def set_orders(self, id: str, /, **body: Unpack[types.NewOrders]) -> types.Game:
        """Replace my standing orders, which are carried out as soon as it is my turn.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/games/{id}/receipt")
    def get_receipt(self, id: str, /) -> str:
        """Get the service's signed word on my game's history so far.

        A signed note, whose lines are `tienlen-receipt/1`, the game's id, `move_count` and
        `head`.

        Needs scope `read`.
        """

    @Single
    @route("GET", "/games/{id}/reckoning")
    def get_reckoning(
        self, id: str, /, **query: Unpack[types.GetReckoningQuery]
    ) -> types.Reckoning:
        """Explain each payment of a finished game, and each debt that was cut or waived.

        Needs no sign-in.
        """

    @Single
    @route("GET", "/games/{id}/record")
    def get_record(self, id: str, /, **query: Unpack[types.GetRecordQuery]) -> types.Record:
        """Get the sealed record of a finished game.

        Needs no sign-in.
        """

    @Single
    @route("GET", "/games/{id}/rematch")
    def get_rematch_ruling(self, id: str, /) -> types.PlayRuling:
        """Ask whether I may offer a rematch, and why not. Nothing is offered.

        Needs scope `read`.
        """

    @Single
    @route("POST", "/games/{id}/rematch")
    def rematch(self, id: str, /, **body: Unpack[types.Seed]) -> types.Game:
        """Open or join the next game of the series, with the same seats and terms.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/games/{id}/resignation")
    def get_resignation(self, id: str, /) -> types.Resignation:
        """Ask what I would pay if I resigned now. Nothing is played.

        Needs scope `read`.
        """

    @Single
    @route("GET", "/games/{id}/review")
    def get_review(self, id: str, /, **query: Unpack[types.GetReviewQuery]) -> types.Review:
        """Get a finished game's review, once someone has asked for it.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/games/{id}/review")
    def ask_for_review(self, id: str, /, **query: Unpack[types.AskForReviewQuery]) -> types.Review:
        """Ask for a finished game's review: 202 while it is queued, and 200 once it is ready.

        Needs no sign-in.
        """

    @Single
    @route("GET", "/games/{id}/ruling")
    def get_ruling(self, id: str, /, **query: Unpack[types.GetRulingQuery]) -> types.PlayRuling:
        """Ask whether I may play these cards now, and why not. Nothing is played.

        Needs scope `read`.
        """

    @Single
    @route("DELETE", "/games/{id}/seats/{seat}")
    def clear_seat(self, id: str, seat: int, /) -> types.Game:
        """Take back an invitation to my table, or send away a bot or a player whom I have blocked.

        In a rematch too. Whoever takes the seat starts the series' score at 0.

        Needs scope `play`.
        """

    @Streamed
    @route("GET", "/games/{id}/stream")
    def stream_game(self, id: str, /, **query: Unpack[types.StreamGameQuery]) -> Event:
        """Follow a game, as server-sent events.

        `event: move` (a `Move`, with its number as `id:`) comes for each move after the `Last-
        Event-ID` header or `after_move`, or from now on. `event: game` (a `Game`) follows each
        change. The stream ends after a finished or cancelled game. That last event has an `id:`
        too, and coming back with it gets a 204, which stops an `EventSource`.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/games/quick")
    def quick_join(self, /, **body: Unpack[types.QuickJoin]) -> types.Game:
        """Join the oldest public table with these terms, or open one.

        It passes over tables with invitations, rematches, and tables with an absent player or
        one who has blocked me or whom I have blocked. At the house's limit, it passes over bots
        too.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/keys")
    def list_keys(self, /) -> types.SigningKeys:
        """List the keys that sign the log, receipts and exports.

        Needs no sign-in.
        """

    @Paged
    @route("GET", "/leaderboard")
    def get_leaderboard(self, /, **query: Unpack[types.GetLeaderboardQuery]) -> types.Profile:
        """Rank the listed players who have a rated game: best first, and provisional ones last.

        Needs no sign-in.
        """

    @Single
    @route("GET", "/me")
    def get_me(self, /) -> types.Me:
        """Read my account.

        Needs scope `read`.
        """

    @Single
    @route("PATCH", "/me")
    def update_me(self, /, **body: Unpack[types.AccountChanges]) -> types.Me:
        """Change my account.

        A new or unconfirmed `email` is sent a link that confirms it. Null removes the address.
        Any change of it needs my `password`, unless I am a guest. A confirmed address that is
        replaced or removed is sent a link that undoes the change.

        Needs scope `account`.
        """

    @Single
    @route("DELETE", "/me")
    def delete_me(self, /, **body: Unpack[types.Deletion]) -> None:
        """Delete my account.

        Needs my `password`, in the body. Erases my name, email, tokens, webhooks and messages.
        Records and ledger rows stay, under the id.

        Needs scope `account`.
        """

    @Paged
    @route("GET", "/me/apps")
    def list_apps(self, /, **query: Unpack[types.ListAppsQuery]) -> types.App:
        """List the apps that I have registered, newest first.

        Needs scope `account`.
        """

    @Single
    @route("POST", "/me/apps")
    def register_app(self, /, **body: Unpack[types.NewApp]) -> types.App:
        """Register an app, which players can then let in by OAuth 2.

        It is a public client, with no secret. `/.well-known/oauth-authorization-server` lists
        the endpoints.

        Needs scope `account`.
        """

    @Single
    @route("DELETE", "/me/apps/{id}")
    def delete_app(self, id: str, /) -> None:
        """Delete an app, by its `client_id`. This revokes every token that it was given.

        Needs scope `account`.
        """

    @Paged
    @route("GET", "/me/blocks")
    def list_blocks(self, /, **query: Unpack[types.ListBlocksQuery]) -> types.BlockedPlayer:
        """List the players whom I have blocked, newest first.

        Needs scope `read`.
        """

    @Single
    @route("PUT", "/me/blocks/{username}")
    def block(self, username: str, /) -> None:
        """Block a player, and end the invitations that wait between us.

        They cannot invite me, offer me a rematch, join a table where I sit or be quick-joined
        with me, and I do not get their messages.

        Needs scope `play`.
        """

    @Single
    @route("DELETE", "/me/blocks/{username}")
    def unblock(self, username: str, /) -> None:
        """Unblock a player.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/me/drills")
    def list_drills(self, /, **query: Unpack[types.ListDrillsQuery]) -> types.Drill:
        """List the positions in which a review found a mistake of mine, the first due first.

        Needs scope `read`.
        """

    @Single
    @route("POST", "/me/drills/{id}/answer")
    def answer_drill(self, id: str, /, **body: Unpack[types.DrillAnswer]) -> types.MarkedAnswer:
        """Answer a drill with a move.

        Any move that the review would not call a mistake is right. The drill then comes back
        after a day, and three times as late after each further right answer. After a wrong one
        it comes back in ten minutes. A move against the rules is refused, and counts as
        neither.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/me/events")
    def list_events(self, /, **query: Unpack[types.ListEventsQuery]) -> types.Event:
        """List what has happened to me, oldest first, or wait for something to.

        Keep the last `id` and give it as `after`, and you miss nothing. Events are kept for 30
        days. A cursor that has missed some, or is from before a restore, gets 410.

        Needs scope `read`.
        """

    @Single
    @route("GET", "/me/export")
    def export_me(self, /) -> bytes:
        """Download all my data, as a zip that `tienlen verify` checks.

        It holds `profile.json`, `ledger.csv`, `records/{id}.json`, my messages, tournaments,
        friends, ratings, holidays, blocks and reports, and a signed `manifest`. Ten an hour.

        Needs scope `read`.
        """

    @Paged
    @route("GET", "/me/friends")
    def list_friends(self, /, **query: Unpack[types.ListFriendsQuery]) -> types.Friend:
        """List my friends, and the requests that wait for an answer, newest first.

        Needs scope `read`.
        """

    @Single
    @route("PUT", "/me/friends/{username}")
    def add_friend(self, username: str, /) -> types.Friend:
        """Ask a player to be my friend, or accept their request.

        Needs scope `play`.
        """

    @Single
    @route("DELETE", "/me/friends/{username}")
    def remove_friend(self, username: str, /) -> None:
        """Decline or withdraw a request, or end a friendship. The other is not told.

        Needs scope `play`.
        """

    @Single
    @route("PUT", "/me/holiday")
    def start_holiday(self, /, **body: Unpack[types.NewHoliday]) -> types.Me:
        """Go away from now on, or change the day of my return.

        My clock stands still in every game whose term `holidays` is true. I may still move. An
        account has 30 days in any 365.

        Needs scope `play`.
        """

    @Single
    @route("DELETE", "/me/holiday")
    def end_holiday(self, /) -> types.Me:
        """Come back now, and get back the days that I did not use.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/me/insights")
    def get_insights(self, /, **query: Unpack[types.GetInsightsQuery]) -> types.Insights:
        """Get my luck and loss a game over my reviewed games, and my commonest mistakes.

        Needs scope `read`.
        """

    @Paged
    @route("GET", "/me/ledger")
    def list_ledger(self, /, **query: Unpack[types.ListLedgerQuery]) -> types.LedgerEntry:
        """List my ledger entries, newest first.

        Needs scope `read`.
        """

    @Single
    @route("GET", "/me/ledger.csv")
    def get_statement(self, /, **query: Unpack[types.GetStatementQuery]) -> str:
        """Download my whole statement as CSV, oldest first.

        Needs scope `read`.
        """

    @Single
    @route("POST", "/me/password")
    def change_password(self, /, **body: Unpack[types.PasswordChange]) -> types.Me:
        """Change my password, and shut out everyone else.

        Ends my other tokens and sessions, and the other devices' push subscriptions. Switches
        my webhooks off until I test them.

        A guest becomes a full account, and may give a `username` and an `email` in the same
        step.

        Needs scope `account`.
        """

    @Single
    @route("DELETE", "/me/presence")
    def end_presence(self, /) -> None:
        """Be absent from my open tables at once, until my next call or open stream.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/me/program")
    def become_program(self, /) -> types.Me:
        """Mark my account as a program's, for good.

        It must be a full account that has never sat at a table. It becomes `listed`, unless
        that is false.

        Needs scope `account`.
        """

    @Paged
    @route("GET", "/me/push")
    def list_subscriptions(
        self, /, **query: Unpack[types.ListSubscriptionsQuery]
    ) -> types.Subscription:
        """List the browsers that my notices are pushed to, newest first.

        A `play` token has only those that it subscribed.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/me/push")
    def create_subscription(self, /, **body: Unpack[types.NewSubscription]) -> types.Subscription:
        """Have my notices pushed to a browser.

        The body is its `PushSubscription`, as JSON. It replaces any with the same endpoint, and
        an eleventh replaces my oldest. It ends with the session or token that makes it.

        Needs scope `play`.
        """

    @Single
    @route("PATCH", "/me/push/{id}")
    def note_screen(self, id: str, /, **body: Unpack[types.Screen]) -> None:
        """Say which page a browser is showing.

        For 30 seconds, it is pushed nothing about that page.

        Needs scope `play`.
        """

    @Single
    @route("DELETE", "/me/push/{id}")
    def delete_subscription(self, id: str, /) -> None:
        """Stop pushing to a browser.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/me/refill")
    def refill(self, /) -> types.Me:
        """Top my free and held chips up to 200, once in 24 hours.

        Needs scope `play`.
        """

    @Streamed
    @route("GET", "/me/stream")
    def stream_my_games(self, /, **query: Unpack[types.StreamMyGamesQuery]) -> Event:
        """Follow all my games, as server-sent events.

        `event: game` (a `Game`) comes for each unfinished game that I sit at or am invited to,
        and then for every change to one of them.

        With `after_event` or the `Last-Event-ID` header, `event: notice` (an `Event`, with its
        `id:`) comes for each event after that one. The final `game` comes before a notice that
        says that it has ended.

        Needs scope `read`.
        """

    @Paged
    @route("GET", "/me/turns")
    def list_turns(self, /, **query: Unpack[types.ListTurnsQuery]) -> types.Game:
        """List the games that wait for my move, nearest deadline first.

        Needs scope `read`.
        """

    @Paged
    @route("GET", "/me/webhooks")
    def list_webhooks(self, /, **query: Unpack[types.ListWebhooksQuery]) -> types.Webhook:
        """List my webhooks, newest first. A `play` token has only those that it made.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/me/webhooks")
    def create_webhook(self, /, **body: Unpack[types.NewWebhook]) -> types.CreatedWebhook:
        """Have my notices posted to a URL.

        Each is `{id, type, game, at}`, signed with `secret` as Standard Webhooks specifies. One
        that a `play` token makes ends with that token.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/me/webhooks/{id}")
    def get_webhook(self, id: str, /) -> types.Webhook:
        """Read a webhook.

        Needs scope `play`.
        """

    @Single
    @route("PATCH", "/me/webhooks/{id}")
    def update_webhook(self, id: str, /, **body: Unpack[types.WebhookChanges]) -> types.Webhook:
        """Choose which notices a webhook gets.

        Needs scope `play`.
        """

    @Single
    @route("DELETE", "/me/webhooks/{id}")
    def delete_webhook(self, id: str, /) -> None:
        """Delete a webhook.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/me/webhooks/{id}/deliveries")
    def list_deliveries(
        self, id: str, /, **query: Unpack[types.ListDeliveriesQuery]
    ) -> types.Delivery:
        """List a webhook's deliveries of the last week, newest first.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/me/webhooks/{id}/test")
    def test_webhook(self, id: str, /) -> types.Delivery:
        """Send a webhook a notice of type `test`.

        It is tried once, and its deliveries show the outcome. If it arrives, a webhook that was
        switched off is switched on again.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/password-resets")
    def ask_password_reset(self, /, **body: Unpack[types.ResetRequest]) -> None:
        """Ask for a link that resets a password.

        It goes only to a confirmed address. The answer does not say whether there is one.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/password-resets/confirm")
    def reset_password(self, /, **body: Unpack[types.PasswordReset]) -> None:
        """Set a new password.

        Ends every token, session and push subscription, and switches webhooks off.

        Needs no sign-in.
        """

    @Paged
    @route("GET", "/players")
    def search_players(self, /, **query: Unpack[types.SearchPlayersQuery]) -> types.Profile:
        """Find listed players and my friends by the start of their name.

        Needs no sign-in.
        """

    @Single
    @route("GET", "/players/{username}")
    def get_player(self, username: str, /) -> types.Profile:
        """Read a player's rating, games and places.

        Needs no sign-in.
        """

    @Paged
    @route("GET", "/players/{username}/ratings")
    def list_ratings(
        self, username: str, /, **query: Unpack[types.ListRatingsQuery]
    ) -> types.RatingStep:
        """List a player's rating after each rated game, newest first.

        Needs no sign-in.
        """

    @Single
    @route("GET", "/players/{username}/versus/{other}")
    def get_versus(self, username: str, other: str, /) -> types.Versus:
        """Compare two players, over their finished games together that I may see.

        Needs no sign-in.
        """

    @Paged
    @route("GET", "/programs")
    def list_programs(self, /, **query: Unpack[types.ListProgramsQuery]) -> types.Profile:
        """List the listed programs that are online, best first.

        One is online while it has a stream or a long poll open, or a webhook that is switched
        on.

        Needs no sign-in.
        """

    @Single
    @route("GET", "/push-key")
    def get_push_key(self, /) -> types.PushKey:
        """Read the key that a browser subscribes with.

        Needs no sign-in.
        """

    @Records
    @route("GET", "/records.ndjson")
    def stream_records(self, /, **query: Unpack[types.StreamRecordsQuery]) -> types.Record:
        """Download the sealed records of the games that I may list, one a line.

        Oldest first, in the log's order, so that `after` misses none. `tienlen verify` checks
        such a file. 120 an hour.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/referee")
    def referee(self, /, **body: Unpack[types.Position]) -> types.Ruling:
        """Judge any position. Nothing is stored.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/reports")
    def report(self, /, **body: Unpack[types.NewReport]) -> types.Report:
        """Report a player to the operators. The player is not told.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/rulesets")
    def list_rulesets(self, /, **query: Unpack[types.ListRulesetsQuery]) -> types.RuleSet:
        """List the rule sets.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/session")
    def sign_in(self, /, **body: Unpack[types.SignIn]) -> types.Me:
        """Sign a browser in with a cookie.

        For pages of this site. Send the `csrftoken` cookie's value as `X-CSRFToken`, here and
        with every later write. Other clients use a token.

        Needs no sign-in.
        """

    @Single
    @route("DELETE", "/session")
    def sign_out(self, /) -> None:
        """Sign this browser out, which also ends its streams and its push subscription.

        Needs scope `read`.
        """

    @Paged
    @route("GET", "/sheets")
    def list_sheets(self, /, **query: Unpack[types.ListSheetsQuery]) -> types.SheetSummary:
        """List the sheets that I keep or am named on, newest first.

        Needs scope `read`.
        """

    @Single
    @route("POST", "/sheets")
    def create_sheet(self, /, **body: Unpack[types.NewSheet]) -> types.Sheet:
        """Start a score sheet for a table that plays with real cards. No chips move.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/sheets/{id}")
    def get_sheet(self, id: str, /, **query: Unpack[types.GetSheetQuery]) -> types.Sheet:
        """Read a sheet, or wait for it to change.

        Needs no sign-in.
        """

    @Single
    @route("PATCH", "/sheets/{id}")
    def change_sheet(self, id: str, /, **body: Unpack[types.SheetChange]) -> types.Sheet:
        """Replace the link to a sheet that I keep.

        Needs scope `play`.
        """

    @Single
    @route("DELETE", "/sheets/{id}")
    def delete_sheet(self, id: str, /) -> None:
        """Delete a sheet that I keep, which also takes it out of any standings.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/sheets/{id}.csv")
    def get_sheet_csv(self, id: str, /, **query: Unpack[types.GetSheetCsvQuery]) -> str:
        """Download a sheet as CSV, with a row for each player in each hand.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/sheets/{id}/disown")
    def disown_sheet(self, id: str, /) -> None:
        """Disown a sheet that names me, which takes it out of its club's standings for good.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/sheets/{id}/hands")
    def score_hand(self, id: str, /, **body: Unpack[types.NewHand]) -> types.Hand:
        """Score one hand on a sheet that I keep.

        Needs scope `play`.
        """

    @Single
    @route("DELETE", "/sheets/{id}/hands/{number}")
    def strike_hand(self, id: str, number: int, /) -> None:
        """Strike out a hand. It stays on the sheet, marked, and no longer counts.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/tokens")
    def list_tokens(self, /, **query: Unpack[types.ListTokensQuery]) -> types.Token:
        """List my tokens, newest first.

        Needs scope `account`.
        """

    @Single
    @route("POST", "/tokens")
    def create_token(self, /, **body: Unpack[types.NewToken]) -> types.IssuedToken:
        """Get a token, with a password, a session or a token of scope `account`.

        Needs no sign-in.
        """

    @Single
    @route("DELETE", "/tokens/{id}")
    def revoke_token(self, id: str, /) -> None:
        """Revoke a token, which also ends its streams, push subscriptions and own webhooks.

        Needs scope `account`.
        """

    @Single
    @route("GET", "/tokens/current")
    def get_current_token(self, /) -> types.Token:
        """Read the token that makes this call, whatever its scope. A session has none.

        Needs scope `read`.
        """

    @Single
    @route("DELETE", "/tokens/current")
    def revoke_current_token(self, /) -> None:
        """Revoke the token that makes this call, whatever its scope. A session has none.

        Needs scope `read`.
        """

    @Paged
    @route("GET", "/tournaments")
    def list_tournaments(self, /, **query: Unpack[types.ListTournamentsQuery]) -> types.Tournament:
        """List public tournaments, mine and my clubs', newest first.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/tournaments")
    def open_tournament(self, /, **body: Unpack[types.NewTournament]) -> types.Tournament:
        """Open a tournament. I organise it, and play only if I also join it.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/tournaments/{id}")
    def get_tournament(
        self, id: str, /, **query: Unpack[types.GetTournamentQuery]
    ) -> types.Tournament:
        """Read a tournament, or wait for it to change.

        Needs no sign-in.
        """

    @Single
    @route("PATCH", "/tournaments/{id}")
    def change_tournament(
        self, id: str, /, **body: Unpack[types.TournamentChanges]
    ) -> types.Tournament:
        """Change my tournament before it starts. Its entrants are told.

        Once another has entered, only `name`, `description` and `repeat` may change, and
        `starts_at` only to a later time. That moves no later week, unless `repeat` is given
        too.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/tournaments/{id}/cancel")
    def cancel_tournament(self, id: str, /) -> types.Tournament:
        """Call my tournament off, and return every fee. With a fee, only before its start.

        One that has not started takes its weekly repeat with it.

        Needs scope `play`.
        """

    @Single
    @route("DELETE", "/tournaments/{id}/entrants/{username}")
    def remove_entrant(self, id: str, username: str, /) -> types.Tournament:
        """Remove an entrant from my tournament before it starts, for good. The fee is returned.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/tournaments/{id}/games")
    def list_tournament_games(
        self, id: str, /, **query: Unpack[types.ListTournamentGamesQuery]
    ) -> types.Game:
        """List a tournament's games, oldest first.

        Needs no sign-in.
        """

    @Paged
    @route("GET", "/tournaments/{id}/history")
    def list_score_history(
        self, id: str, /, **query: Unpack[types.ListScoreHistoryQuery]
    ) -> types.ScoreHistory:
        """List how each place's score has moved.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/tournaments/{id}/join")
    def join_tournament(self, id: str, /, **body: Unpack[types.Join]) -> types.Tournament:
        """Enter, or accept the place that I was offered. Either holds the fee.

        If I am leaving, this takes that back, and costs nothing.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/tournaments/{id}/leave")
    def leave_tournament(self, id: str, /) -> types.Tournament:
        """Give up my place, or decline the offer of one.

        Before the start I get the fee back. After it I forfeit the fee, and sit at no table
        from the next round, unless I join again before this one ends.

        Needs scope `play`.
        """

    @Single
    @route("GET", "/tournaments/{id}/record")
    def get_tournament_record(
        self, id: str, /, **query: Unpack[types.GetTournamentRecordQuery]
    ) -> types.TournamentRecord:
        """Download a finished tournament's record, which `tienlen verify` checks. 30 an hour.

        Needs no sign-in.
        """

    @Paged
    @route("GET", "/tournaments/{id}/standings")
    def list_standings(
        self, id: str, /, **query: Unpack[types.ListStandingsQuery]
    ) -> types.Standing:
        """List the entrants, best first. Each game counts within a second or two of its end.

        Needs no sign-in.
        """

    @Single
    @route("GET", "/tournaments/{id}/standings.csv")
    def get_standings_csv(self, id: str, /, **query: Unpack[types.GetStandingsCsvQuery]) -> str:
        """Download the standings as CSV.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/tournaments/{id}/start")
    def start_tournament(self, id: str, /) -> types.Tournament:
        """Start my tournament now. The first round is dealt a moment later.

        With a fee and turns of under an hour, every entrant must be present.

        Needs scope `play`.
        """

    @Single
    @route("POST", "/tournaments/{id}/substitutes")
    def offer_place(self, id: str, /, **body: Unpack[types.Substitution]) -> types.Tournament:
        """Offer a withdrawn entrant's place to another player, from the next round.

        The substitute accepts by joining, and pays the fee. The place keeps its score.

        Needs scope `play`.
        """

    @Paged
    @route("GET", "/tournaments/{id}/tables")
    def list_tournament_tables(
        self, id: str, /, **query: Unpack[types.ListTournamentTablesQuery]
    ) -> types.RoundTable:
        """List the tables of a round that have been dealt, the leaders' first.

        Needs no sign-in.
        """

    @Single
    @route("POST", "/verify")
    def verify_record(self, /, **body: Unpack[types.Record]) -> types.Verdict:
        """Check a game's record. Any JSON gets a verdict.

        A `seal` is checked if there is one, whoever's key it has: compare that with `/keys`.

        Needs no sign-in.
        """
