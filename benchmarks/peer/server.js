// The peer: a four-seat shedding game on boardgame.io, stored in PostgreSQL.
// It has singles only, no ledger, no clocks and no hash chain, all of which favours it.
// node server.js PORT DATABASE_URL
const { Server, Origins } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");
const { PostgresStore } = require("bgio-postgres");

/** @type {import("boardgame.io").Game} */
const game = {
  name: "shed",
  disableUndo: true,
  setup: ({ random }) => {
    const deck = random.Shuffle([...Array(52).keys()]);
    const hands = [0, 1, 2, 3].map((seat) =>
      deck.slice(13 * seat, 13 * seat + 13).sort((a, b) => a - b),
    );
    return { hands, table: -1, passes: 0 };
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: ({ G, playerID }, card) => {
      const at = G.hands[playerID].indexOf(card);
      if (at < 0 || card <= G.table) return INVALID_MOVE;
      G.hands[playerID].splice(at, 1);
      Object.assign(G, { table: card, passes: 0 });
    },
    pass: ({ G }) => {
      if (++G.passes === 3) Object.assign(G, { table: -1, passes: 0 });
    },
  },
  endIf: ({ G }) => (G.hands.some((hand) => hand.length === 0) ? { over: true } : undefined),
  playerView: ({ G, playerID }) => ({
    ...G,
    hands: G.hands.map((h, seat) => (String(seat) === playerID ? h : h.length)),
  }),
};

const [port, url] = process.argv.slice(2);
const server = Server({
  games: [game],
  db: new PostgresStore(url, { logging: false }),
  origins: [Origins.LOCALHOST],
});
// Its `run` has no host argument, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
/** @param {number} number @param {() => void} ready */
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
server.run(Number(port));
