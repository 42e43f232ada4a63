"""MovieLens 1M."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from paddle_adapter.dataset.archive import Archive
from paddle_adapter.dataset.common import checked_mode, located
from paddle_adapter.io import Dataset
from paddle_adapter.text.datasets.words import lines, numbered
from paddle_backends.index_width import host_array

URL, MD5 = "https://dataset.bj.bcebos.com/movielens%2Fml-1m.zip", "c4d9eecfca2ab87c1945afe126590906"
age_table = [1, 18, 25, 35, 45, 50, 56]


@dataclass
class MovieInfo:
    index: int
    categories: list[str]
    title: str

    def value(self, categories_dict: dict[str, int], movie_title_dict: dict[str, int]) -> list[list[int]]:
        words = [movie_title_dict[word] for word in self.title.lower().split()]
        return [[self.index], [categories_dict[name] for name in self.categories], words]


class UserInfo:
    def __init__(self, index: str, gender: str, age: str, job_id: str) -> None:
        self.index, self.is_male = int(index), gender == "M"
        self.age, self.job_id = age_table.index(int(age)), int(job_id)

    def value(self) -> list[list[int]]:
        return [[self.index], [int(not self.is_male)], [self.age], [self.job_id]]


def _rows(content: bytes) -> list[list[str]]:
    return [line.split("::") for line in lines(content, "latin-1") if line]


class Movielens(Dataset):
    """(user, gender, age, job, film, its genres, its title's words, rating), with ratings from -3 to 5."""

    def __init__(
        self,
        data_file: str | None = None,
        mode: str = "train",
        test_ratio: float = 0.1,
        rand_seed: int = 0,
        download: bool = True,
    ) -> None:
        self.mode, self.test_ratio, self.rand_seed = checked_mode(self, mode, "train", "test"), test_ratio, rand_seed
        self.data_file = located(data_file, download, URL, MD5, "sentiment")
        tables = Archive(self.data_file).contents("movies.dat", "users.dat", "ratings.dat")
        try:
            self._read(*map(_rows, tables))
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{self.data_file} does not hold the tables of MovieLens 1M: {error!r}") from error

    def _read(self, movies: list[list[str]], users: list[list[str]], ratings: list[list[str]]) -> None:
        films = [MovieInfo(int(at), kinds.split("|"), re.sub(r"\(\d+\)$", "", title)) for at, title, kinds in movies]
        self.movie_info = {film.index: film for film in films}
        self.user_info = {int(row[0]): UserInfo(*row[:4]) for row in users}
        self.categories_dict = numbered(sorted({name for film in films for name in film.categories}))
        self.movie_title_dict = numbered(sorted({word for film in films for word in film.title.lower().split()}))
        of_film = {film.index: film.value(self.categories_dict, self.movie_title_dict) for film in films}
        of_user = {index: user.value() for index, user in self.user_info.items()}
        is_held_out = np.random.RandomState(self.rand_seed).random_sample(len(ratings)) < self.test_ratio
        self.data: list[list[Any]] = [
            [*of_user[int(user)], *of_film[int(film)], [float(stars) * 2 - 5]]
            for (user, film, stars, _), is_ours in zip(ratings, is_held_out == (self.mode == "test"))
            if is_ours
        ]

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        return tuple(map(host_array, self.data[idx]))

    def __len__(self) -> int:
        return len(self.data)
