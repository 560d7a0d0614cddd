"""Kernels on strings: inner products of counts of k-mers, the substrings of length k."""

import math
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Indices, Matrix, Samples, dense, issparse
from svmlearn.errors import InputError, TooLargeError
from svmlearn.kernels.base import Kernel
from svmlearn.lazy import available, sparse

DNA = "ACGT"
UNCERTAIN_BASES = "BDHKMNRSVWY"  # IUPAC's codes for a base that could not be read exactly
MOST_NEIGHBOURS = 2000  # of one k-mer; time and memory grow in proportion
DENSE_FROM = 0.03  # with this share of non-zero counts, a dense product is the faster one


@dataclass(frozen=True)
class Spectrum(Kernel):
    """Each feature counts one k-mer, so k(x, z) is the number of pairs of equal k-mers."""

    k: int
    valid_by_construction = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "k", validation.whole("k", self.k))

    def samples(self, name: str, value: Any) -> Samples:
        return validation.strings(name, value)

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        features = self._features([*A, *B])
        left, right = features[: len(A)], features[len(A) :]
        if not issparse(features) or features.nnz <= DENSE_FROM * math.prod(features.shape):
            return dense(left @ right.T)
        K, left, right = np.zeros((len(A), len(B))), left.tocsc(), right.tocsc()
        for start in range(0, features.shape[1], 2048):
            K += dense(left[:, start : start + 2048]) @ dense(right[:, start : start + 2048]).T
        return K

    def _features(self, strings: list[str]) -> Samples:
        return count_kmers(strings, self.k)[0]


@dataclass(frozen=True)
class Mismatch(Spectrum):
    """The feature of a word counts the k-mers that are within m substitutions of it.

    In DNA, an uncertain base such as N differs from every letter.
    """

    m: int
    alphabet: str = DNA

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "m", validation.whole("m", self.m, least=0))
        letters = self.alphabet
        if not isinstance(letters, str) or not 0 < len(set(letters)) == len(letters):
            raise InputError(f"alphabet must be a string of different letters, not {letters!r}.")
        if self.m > self.k:
            raise InputError(f"m={self.m} mismatches do not fit in a word of k={self.k} letters.")
        if self.k * math.log2(len(letters)) > 62 or self._neighbours() > MOST_NEIGHBOURS:
            raise TooLargeError(
                f"Mismatch({self.k}, {self.m}) is too large: a k-mer may have {MOST_NEIGHBOURS} "
                "neighbours, among at most 2^62 words. Lower m or k."
            )

    def samples(self, name: str, value: Any) -> Samples:
        strings = super().samples(name, value)
        known = set(self.alphabet + UNCERTAIN_BASES * (set(self.alphabet) == set(DNA)))
        for row, string in enumerate(strings):
            if foreign := set(string) - known:
                raise InputError(
                    f"{name} has the letter {min(foreign)!a} in row {row}, which is not in the "
                    f"alphabet {self.alphabet!a}. Case matters; give Mismatch your alphabet."
                )
        return strings

    def _neighbours(self) -> int:
        others = len(self.alphabet) - 1
        return sum(math.comb(self.k, j) * others**j for j in range(self.m + 1))

    def _features(self, strings: list[str]) -> Samples:
        counts, kmers = count_kmers(strings, self.k)
        digits = np.array([[*map(self.alphabet.find, kmer)] for kmer in kmers], dtype=np.int64)
        kmer, word = self._words_near(digits.reshape(-1, self.k))
        words, column = np.unique(word, return_inverse=True)
        if not issparse(counts):  # The table of k-mers against words would be too large.
            return np.array([np.bincount(column, row[kmer], len(words)) for row in counts], float)
        return counts @ _tally(kmer, column, (len(kmers), len(words)))

    def _words_near(self, digits: Indices) -> Indices:
        """Each (k-mer, word within m of it), with a word read as a number in base len(alphabet)."""
        size, pairs = len(self.alphabet), []
        place_value = size ** np.arange(self.k, dtype=np.int64)
        for count in range(self.m + 1):
            for places in map(list, combinations(range(self.k), count)):
                kept = np.delete(digits, places, axis=1)
                readable, rest = (kept >= 0).all(axis=1), kept @ np.delete(place_value, places)
                for letters in product(range(size), repeat=count):
                    rows = np.flatnonzero(readable & (digits[:, places] != letters).all(axis=1))
                    pairs.append([rows, rest[rows] + sum(place_value[places] * letters)])
        return np.hstack(pairs)


def count_kmers(strings: list[str], k: int) -> tuple[Samples, list[str]]:
    """How often each string holds each k-mer, and the k-mers that the columns stand for."""
    column_of: dict[str, int] = {}
    rows, columns = [], []
    for row, string in enumerate(strings):
        for start in range(len(string) - k + 1):
            rows.append(row)
            columns.append(column_of.setdefault(string[start : start + k], len(column_of)))
    return _tally(rows, columns, (len(strings), len(column_of))), list(column_of)


def _tally(rows: Any, columns: Any, shape: tuple[int, int]) -> Samples:
    """How often each (row, column) occurs. The table is sparse, unless there is no SciPy."""
    if available("scipy.sparse"):
        return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)
    table = np.zeros(shape)
    np.add.at(table, (rows, columns), 1)
    return table
