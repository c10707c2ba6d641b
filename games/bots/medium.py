"""The `medium` bot: it counts no cards, and thinks only of its lowest plays."""

from games.bots.attention import Attention

choose = Attention(counts=0, notices=5, leads=1, answers=2).choose
