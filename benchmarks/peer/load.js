// Tables of four sockets play the peer's game. Prints the moves made and their median time.
// node load.js TABLES SECONDS PORT...
const { io } = require("socket.io-client");

const [tables, seconds, ...ports] = process.argv.slice(2).map(Number);
/** @type {number[]} */
const took = [];

/** @param {string} url @param {object} body @returns {Promise<any>} */
async function post(url, body) {
  const answer = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  return answer.json();
}

/** @param {string} base @returns {Promise<void>} */
async function playOne(base) {
  const { matchID } = await post(`${base}/games/shed/create`, { numPlayers: 4 });
  const seats = [];
  for (const playerID of ["0", "1", "2", "3"]) {
    const { playerCredentials } = await post(`${base}/games/shed/${matchID}/join`, {
      playerID,
      playerName: playerID,
    });
    seats.push([playerID, playerCredentials]);
  }
  let sentAt,
    answered = -1;
  // The server tells a seat nothing while it is syncing, so an earlier move would stall the table.
  /** @type {(() => void)[]} */
  const synced = [];
  /** @param {string[]} seat */
  const sit = ([playerID, credentials]) =>
    new Promise((done) => {
      const socket = io(`${base}/shed`, { transports: ["websocket"], forceNew: true });
      /** @param {{ G: any, ctx: any, _stateID: number }} state */
      const look = ({ G, ctx, _stateID }) => {
        if (ctx.gameover) return (socket.close(), done());
        if (ctx.currentPlayer !== playerID || _stateID <= answered) return;
        if (sentAt) took.push(performance.now() - sentAt);
        const card = G.hands[playerID].find((held) => held > G.table);
        const move =
          card === undefined ? { type: "pass", args: [] } : { type: "play", args: [card] };
        [sentAt, answered] = [performance.now(), _stateID];
        socket.emit(
          "update",
          { type: "MAKE_MOVE", payload: { ...move, playerID, credentials } },
          _stateID,
          matchID,
          playerID,
        );
      };
      socket.on("update", (_, state) => look(state));
      socket.on("sync", (_, info) => {
        if (synced.push(() => look(info.state)) === seats.length) synced.forEach((go) => go());
      });
      socket.emit("sync", matchID, playerID, credentials, 4);
    });
  await Promise.all(seats.map(sit));
}

for (let table = 0; table < tables; table++) {
  (async () => {
    for (;;) await playOne(`http://127.0.0.1:${ports[table % ports.length]}`);
  })();
}
setTimeout(() => {
  took.sort((a, b) => a - b);
  console.log(
    JSON.stringify({
      moves: took.length,
      p50: took[took.length >> 1],
      p99: took[Math.floor(took.length * 0.99)],
    }),
  );
  process.exit(0);
}, seconds * 1000);
