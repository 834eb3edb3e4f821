"""Naive Bayes from a table or from word counts, with smoothing."""

from collections import Counter

import numpy as np

from mlcore._arguments import (
    Array,
    Labels,
    Matrix,
    Table,
    Vector,
    at_most,
    count_rows,
    items,
    labels_of,
    non_negative,
    ordered,
    same_length,
    table_of,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import ratio
from mlcore.bayes import joint_scores, posterior
from mlcore.tables import MOST_CELLS, _cross_counts, class_counts

MOST_WORDS = 10_000


@public
def smoothed_probability(count: float, total: float, values: int, *, alpha: float = 1) -> float:
    """A probability estimated with α added to the count of each of the possible values.

    (count + α) / (total + α · values). α = 1 is Laplace smoothing, and α = 0 is none.

    >>> smoothed_probability(0, 5, 3)
    0.125
    """
    seen, size = non_negative(count, "count"), non_negative(total, "total")
    if seen > size:
        raise UndefinedError(f"count cannot exceed total, but {seen:g} is above {size:g}")
    added = non_negative(alpha, "alpha")
    why = "with no examples and no smoothing the probability is 0/0"
    return ratio(seen + added, size + added * whole(values, "values", 1), why)


@public
def class_priors(y: Labels, *, classes: Labels | None = None) -> Array:
    """Each class's share of the labels, in ascending order of class unless `classes` gives one.

    >>> class_priors(["no", "yes", "yes", "yes"])
    array([0.25, 0.75])
    """
    counts = class_counts(y, classes=classes)
    return counts / counts.sum()


@public
def nb_match_counts(X: Table, y: Labels, query: Labels, *, classes: Labels | None = None) -> Array:
    """How many of each class's rows share the query's value: a row a class, a column an attribute.

    >>> nb_match_counts([["a", "p"], ["a", "q"], ["b", "q"]], ["no", "yes", "yes"], ["a", "q"])
    array([[1, 0],
           [1, 2]])
    """
    rows, labels, wanted = table_of(X, "X"), labels_of(y, "y"), labels_of(query, "query")
    same_length(rows, labels, "X and y")
    same_length(rows[0], wanted, "each row of X and query")
    order = ordered(labels, classes)
    at_most(len(order) * len(wanted), MOST_CELLS, "classes × attributes")
    counts = {label: [0] * len(wanted) for label in order}
    for row, label in zip(rows, labels, strict=True):
        for j, value in enumerate(row):
            counts[label][j] += value == wanted[j]
    return np.array(list(counts.values()))


@public
def nb_likelihoods(
    X: Table,
    y: Labels,
    query: Labels,
    *,
    alpha: float = 0,
    values: Vector | None = None,
    classes: Labels | None = None,
) -> Array:
    """The factors P(queryⱼ | c) estimated from a table: a row a class, a column an attribute.

    (matches + α) / (class size + α · vⱼ), unsmoothed by default. `values` lists each attribute's
    size vⱼ; without it, vⱼ is the number of values in that column and the query together.

    >>> nb_likelihoods([["a"], ["a"], ["b"]], ["no", "no", "yes"], ["b"], alpha=1)
    array([[0.25      ],
           [0.66666667]])
    """
    matches = nb_match_counts(X, y, query, classes=classes)
    sizes = [len(set(column)) for column in zip(*table_of(X, "X"), query, strict=True)]
    if values is not None:
        given = items(values, "values")
        same_length(given, sizes, "values and query")
        sizes = [whole(v, "each of values", seen) for v, seen in zip(given, sizes, strict=True)]
    added = non_negative(alpha, "alpha")
    totals = class_counts(y, classes=classes)[:, None] + added * np.array(sizes)
    if not totals.all():
        raise UndefinedError("a class has no rows, so without smoothing its likelihoods are 0/0")
    return (matches + added) / totals


@public
def nb_scores(
    X: Table,
    y: Labels,
    query: Labels,
    *,
    alpha: float = 0,
    values: Vector | None = None,
    classes: Labels | None = None,
) -> Array:
    """Each class's naive Bayes joint score for the query, estimated from a table.

    P(c) · Π P(queryⱼ | c), with the options of `nb_likelihoods`. The priors are never smoothed.

    >>> nb_scores([["a"], ["a"], ["a"], ["b"]], ["no", "yes", "yes", "yes"], ["a"])
    array([0.25, 0.5 ])
    """
    factors = nb_likelihoods(X, y, query, alpha=alpha, values=values, classes=classes)
    return joint_scores(class_priors(y, classes=classes), factors)


@public
def nb_posterior(
    X: Table,
    y: Labels,
    query: Labels,
    *,
    alpha: float = 0,
    values: Vector | None = None,
    classes: Labels | None = None,
) -> Array:
    """Each class's naive Bayes posterior for the query: `nb_scores` divided by their sum.

    Undefined when every score is 0.

    >>> nb_posterior([["a"], ["a"], ["a"], ["b"]], ["no", "yes", "yes", "yes"], ["a"])
    array([0.33333333, 0.66666667])
    """
    factors = nb_likelihoods(X, y, query, alpha=alpha, values=values, classes=classes)
    return posterior(class_priors(y, classes=classes), factors)


def _words(documents: Labels) -> list[list[str]]:
    texts = items(documents, "documents")
    if not all(isinstance(text, str) for text in texts):
        raise UndefinedError("each document must be text, its words parted by spaces")
    return [text.split() for text in texts]


@public
def vocabulary_of(documents: Labels) -> list[str]:
    """The different words in some documents, ascending. Spaces part words, and case matters.

    >>> vocabulary_of(["win cash", "cash now"])
    ['cash', 'now', 'win']
    """
    return sorted({word for words in _words(documents) for word in words})


@public
def bag_of_words(document: str, vocabulary: Labels) -> Array:
    """How often each word of the vocabulary occurs in a document. Other words are left out.

    >>> bag_of_words("cash cash prize", ["cash", "now"])
    array([2, 0])
    """
    counts = Counter(_words([document])[0])
    return np.array([counts[word] for word in labels_of(vocabulary, "vocabulary")])


@public
def class_word_counts(documents: Labels, y: Labels, *, classes: Labels | None = None) -> Array:
    """Word counts with a row a class and a column for each word of `vocabulary_of(documents)`.

    >>> class_word_counts(["win win", "hello"], ["spam", "ham"])
    array([[1, 0],
           [0, 2]])
    """
    texts, labels = _words(documents), labels_of(y, "y")
    same_length(texts, labels, "documents and y")
    owners = [label for words, label in zip(texts, labels, strict=True) for _ in words]
    tokens = [word for words in texts for word in words]
    return np.array(_cross_counts(owners, tokens, ordered(labels, classes), sorted(set(tokens))))


@public
def multinomial_likelihoods(counts: Matrix, *, alpha: float = 1) -> Array:
    """P(word | class) from word counts with a row a class and a column for every vocabulary word.

    (count + α) / (the class's words + α · V), with Laplace smoothing by default.

    >>> multinomial_likelihoods([[3, 0], [1, 1]])
    array([[0.8, 0.2],
           [0.5, 0.5]])
    """
    smoothed = np.array(count_rows(counts, "counts")) + non_negative(alpha, "alpha")
    totals = smoothed.sum(axis=1, keepdims=True)
    if not totals.all():
        raise UndefinedError("a class has no words, so without smoothing its likelihoods are 0/0")
    return smoothed / totals


def _token_factors(counts: Matrix, query: Vector, alpha: float) -> Array:
    """One factor for each word of the query, after a 1 that lets the query be empty."""
    likelihoods = multinomial_likelihoods(counts, alpha=alpha)
    repeats = [whole(n, "each count in query") for n in items(query, "query")]
    same_length(likelihoods[0], repeats, "each row of counts and query")
    at_most(sum(repeats) * len(likelihoods), MOST_WORDS, "query words × classes")
    return np.hstack([np.ones((len(likelihoods), 1)), likelihoods.repeat(repeats, axis=1)])


@public
def multinomial_scores(priors: Vector, counts: Matrix, query: Vector, *, alpha: float = 1) -> Array:
    """Multinomial naive Bayes joint scores for a document, given as one count a vocabulary word.

    P(c) · Π P(word | c)^count, using `multinomial_likelihoods`, with no multinomial coefficient.

    >>> multinomial_scores([0.5, 0.5], [[3, 0], [1, 1]], [2, 0])
    array([0.32 , 0.125])
    """
    return joint_scores(priors, _token_factors(counts, query, alpha))


@public
def multinomial_posterior(
    priors: Vector, counts: Matrix, query: Vector, *, alpha: float = 1
) -> Array:
    """Multinomial naive Bayes posteriors: `multinomial_scores` divided by their sum.

    >>> multinomial_posterior([0.5, 0.5], [[3, 0], [0, 3]], [1, 0])
    array([0.8, 0.2])
    """
    return posterior(priors, _token_factors(counts, query, alpha))
