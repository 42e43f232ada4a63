"""Image datasets, from folders and from their published files."""

from paddle_adapter.vision.datasets.cifar import Cifar10, Cifar100
from paddle_adapter.vision.datasets.flowers import Flowers
from paddle_adapter.vision.datasets.folder import DatasetFolder, ImageFolder
from paddle_adapter.vision.datasets.mnist import MNIST, FashionMNIST
from paddle_adapter.vision.datasets.voc2012 import VOC2012
