"""The `expert` bot: it counts the twos and watches every hand's size, but does not look ahead."""

from games.bots.attention import Attention
from games.engine.cards import TWOS
from games.engine.rules import LARGEST_HAND

choose = Attention(counts=TWOS, notices=LARGEST_HAND, leads=3, answers=4).choose
