"""Published datasets of text. Each reads the published file, or the folder that it unpacks to."""

from paddle_adapter.text.datasets.conll05 import Conll05st
from paddle_adapter.text.datasets.imdb import Imdb
from paddle_adapter.text.datasets.imikolov import Imikolov
from paddle_adapter.text.datasets.movielens import Movielens
from paddle_adapter.text.datasets.translations import WMT14, WMT16
from paddle_adapter.text.datasets.uci_housing import UCIHousing
