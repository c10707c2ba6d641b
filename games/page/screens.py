"""The page's paths, each with the file in static/page and the function that draws it.

`{id}` stands for a UUID, and any other word in braces for one segment, such as a player's name.
"""

SCREENS = {
    "/": "lobby/lobby.js#lobby",
    "/inbox": "inbox/inbox.js#inbox",
    "/new": "lobby/new-table.js#newTable",
    "/leaderboard": "lobby/leaderboard.js#leaderboard",
    "/play/{id}": "table/table.js#table",
    "/replay/{id}": "table/replay.js#replay",
    "/tournaments": "tournaments/lists.js#tournaments",
    "/tournaments/new": "tournaments/new.js#newTournament",
    "/tournaments/{id}": "tournaments/tournament.js#oneTournament",
    "/tournaments/{id}/change": "tournaments/change.js#changeTournament",
    "/invitation": "account/door.js#door",
    "/rules": "learn/rule-book.js#rulesScreen",
    "/learn": "learn/lessons.js#lessons",
    "/learn/drills": "learn/drills.js#drills",
    "/learn/progress": "learn/progress.js#progress",
    "/learn/{lesson}": "learn/lesson.js#oneLesson",
    "/sign-up": "account/access.js#signUp",
    "/sign-in": "account/access.js#signIn",
    "/forgot-password": "account/access.js#forgotPassword",
    "/reset-password": "account/access.js#resetPassword",
    "/confirm-email": "account/access.js#confirmEmail",
    "/undo-email": "account/access.js#undoEmail",
    "/account": "account/statement.js#statement",
    "/account/games": "account/history.js#myHistory",
    "/account/settings": "account/settings.js#settings",
    "/account/programs": "account/programs.js#programs",
    "/oauth/authorize": "apps/consent.js#authorize",
    "/device": "apps/consent.js#device",
}
