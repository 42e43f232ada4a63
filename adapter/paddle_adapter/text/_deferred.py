"""Names that load on first use. `_imports` notes these imports; only type checkers follow them."""

from paddle_adapter.text.datasets import WMT14, WMT16, Conll05st, Imdb, Imikolov, Movielens, UCIHousing
