// The lessons. Each is a few small games against a coach, which the referee judges.

import { t } from "../base/language.js";

/**
 * @typedef {object} Task
 * @property {string} text What it teaches, and what to do.
 * @property {string} mine My hand.
 * @property {string} theirs The coach's, with any `led`.
 * @property {string} [led] What the coach leads. Without it, I lead.
 * @property {boolean} [opening] Whether it is a game's first play, which needs the lowest card.
 * @property {string} [moral] If given, I must go out first, and this says how. Otherwise any
 *   legal play will do.
 */
/** @typedef {{name: string, title: string, cards: string, ruleset?: string, tasks: Task[]}} Lesson */

/** @returns {Lesson[]} */
export function curriculum() {
  return [
    {
      name: "singles",
      title: t("Higher cards"),
      cards: "8S KD",
      tasks: [
        {
          text: t("Beat the 8: tap a higher card, then press Play."),
          mine: "4C 7D JS",
          theirs: "8S 5C 6D",
          led: "8S",
        },
        {
          text: t("Of one rank, spades are lowest, then clubs, diamonds and hearts. Beat the 5."),
          mine: "5S 5C 5H",
          theirs: "5D 9C 10D",
          led: "5D",
        },
        {
          text: t("The 3 is the lowest rank, and the 2 the highest. Beat the ace."),
          mine: "3S KH 2S",
          theirs: "AH 9C 10D",
          led: "AH",
        },
      ],
    },
    {
      name: "combinations",
      title: t("Pairs and runs"),
      cards: "7C 8H 9S",
      tasks: [
        {
          text: t("A pair is beaten only by a higher pair. Beat these sevens."),
          mine: "4S 4D 9C 9H KD",
          theirs: "7S 7H 3C JD",
          led: "7S 7H",
        },
        {
          text: t(
            "A run is three or more ranks in a row, in any suits. Beat this one with a higher run of the same length.",
          ),
          mine: "3H 7C 8H 9S 10D KC",
          theirs: "4S 5D 6C JD QS",
          led: "4S 5D 6C",
        },
        {
          text: t("You lead, so you may play any combination. Go out before the coach does."),
          mine: "5S 6D 7C 8H JS JD",
          theirs: "KH",
          moral: t("One card can beat neither a run nor a pair."),
        },
      ],
    },
    {
      name: "lead",
      title: t("Winning the lead"),
      cards: "3S AH",
      tasks: [
        {
          text: t("Whoever has the lowest card opens the game, with a play that holds it. Open."),
          mine: "3S 3D 8C KH",
          theirs: "4C 9D 10S JH",
          opening: true,
        },
        {
          text: t("When nobody beats your play, you lead next. Win the lead, and go out first."),
          mine: "3S 4D 5C AH",
          theirs: "KS 9D",
          led: "KS",
          moral: t("A high card buys the lead, and the lead lets low cards out."),
        },
        {
          text: t("You may pass even when you could play. Go out first."),
          mine: "7C 8D 9H",
          theirs: "6S 3S 4D 5C KH",
          led: "6S",
          moral: t("Passing keeps a run whole, ready to go out in one play."),
        },
      ],
    },
    {
      name: "bombs",
      title: t("Chopping twos"),
      cards: "6S 6C 6D 6H",
      tasks: [
        {
          text: t("No single beats the two of hearts, but four of a kind is a bomb. Chop it."),
          mine: "6S 6C 6D 6H 9D AS",
          theirs: "2H 4C 10S",
          led: "2H",
        },
        {
          text: t("Three pairs in a row are a bomb too. Chop this two."),
          mine: "4S 4D 5C 5H 6S 6D KH",
          theirs: "2S 8C JS",
          led: "2S",
        },
        {
          text: t("The coach holds a two and a low card. Go out first."),
          mine: "3D 8S 8C 8D 8H KS",
          theirs: "5C 2H",
          moral: t("A high card draws the two out, and the bomb then wins the lead."),
        },
      ],
    },
    {
      name: "endings",
      title: t("The last cards"),
      cards: "4S 2H",
      tasks: [
        {
          text: t("The coach has one card left. Go out first."),
          mine: "3S KD 2H",
          theirs: "QS",
          moral: t("Against one card, lead singles from the top down."),
        },
        {
          text: t("The coach has one card left. Go out first."),
          mine: "4C 6S 6H 9D 9H",
          theirs: "10D",
          moral: t("Against one card, lead pairs first, and keep your single for last."),
        },
        {
          text: t("You have two low cards and a two. Go out first."),
          mine: "4S 7D 2H",
          theirs: "9C JD KS",
          moral: t("Shed a low card first, and keep the two to win the lead back."),
        },
      ],
    },
    {
      name: "northern",
      title: t("The northern game"),
      cards: "7D 10D",
      ruleset: "northern",
      tasks: [
        {
          text: t("In the north you must follow suit. Beat the 7."),
          mine: "9S 10D KC",
          theirs: "7D 4C 5H",
          led: "7D",
        },
        {
          text: t("A pair is of one colour, and is beaten only in that colour. Beat these fives."),
          mine: "8S 8H 10D 10H QS QC",
          theirs: "5D 5H 3C 7S",
          led: "5D 5H",
        },
        {
          text: t("In the north you may not finish on a two. Go out first."),
          mine: "5C 2H",
          theirs: "4D 9C",
          moral: t("Play your twos before your last card."),
        },
      ],
    },
  ];
}
