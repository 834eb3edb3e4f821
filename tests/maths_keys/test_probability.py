"""Each probability key, by listing the outcomes, simulating them or integrating the density."""

import re
from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy import integrate, optimize, stats
from sympy.utilities.iterables import multiset_permutations

from tests.maths_keys.support import Solvers, compare, near, number_in

solves = Solvers()
RUNS = 200_000


def rng():
    return np.random.default_rng(0)


def share(truths):
    return np.mean(list(truths))


def trials(n, p):
    """Every sequence of n independent trials, and the probability of each."""
    bits = np.array(list(product([0, 1], repeat=n)))
    return bits, np.where(bits, p, 1 - p).prod(axis=1)


def area(f, low, high):
    return integrate.quad(f, low, high)[0]


def spread(values, chances):
    return np.cov(values, aweights=chances, ddof=0)


@solves
def counting_teams_with_a_condition(analysts, engineers, k):
    return sum("e" in team for team in combinations("a" * analysts + "e" * engineers, k))


@solves
def counting_strings_with_repeats(a, b, c):
    return len(list(multiset_permutations("A" * a + "B" * b + "C" * c)))


@solves
def counting_functions_that_undo_themselves(n, moved):
    allowed = (f for f in permutations(range(n)) if f[0] != 0 or not moved)
    return sum(all(f[f[x]] == x for x in range(n)) for f in allowed)


@solves
def counting_ways_to_share_jobs(n, k):
    return share(min(x) > 0 for x in product(range(n + 1), repeat=k) if sum(x) == n)


@solves
def counting_books_side_by_side(n, k):
    return share(max(places) - min(places) == k - 1 for places in permutations(range(n), k))


@solves
def counting_faulty_items_in_a_sample(n, bad, k, j):
    return share(sum(i < bad for i in taken) == j for taken in combinations(range(n), k))


@solves
def counting_multiples_of_either_number(n, a, b):
    return sum(i % a != 0 and i % b != 0 for i in range(1, n + 1))


@solves
def events_at_least_one_success(sides, top, n):
    return stats.binom.sf(0, n, share(face > sides - top for face in range(1, sides + 1)))


@solves
def events_from_their_union(a, union):
    def solve(overlap):
        return optimize.brentq(lambda b: a + b - overlap(b) - union, 0, 1)

    return solve(lambda b: 0), solve(lambda b: a * b)


@solves
def events_on_two_dice(top, total):
    first, second = np.indices((6, 6)) + 1
    A, B = first <= top, first + second == total
    if np.isclose((A & B).mean(), A.mean() * B.mean()):
        return "Independent"
    return "Neither" if (A & B).any() else "Mutually exclusive"


IN_WORDS = {
    "$A$ and $B$ are not mutually exclusive.": "P(A & B) > 0",
    "$A$ and $B$ can happen together.": "P(A & B) > 0",
    "$A$ and $B$ are not independent.": "P(A & B) != P(A) * P(B)",
    "$A$ happens whenever $B$ does.": "P(~A & B) == 0",
    "If $A$ and $B$ are independent, ": "P(A & B) != P(A) * P(B) or ",
    "so are $A^c$ and $B$.": "P(~A & B) == P(~A) * P(B)",
}
IN_SYMBOLS = {
    **{r"\cap": "&", r"\cup": "|", r"\mid": ",", r"\ge": ">=", r"\le": "<=", r"\,": "*"},
    **{"A^c": "~A", "B^c": "~B", " = ": " == ", "then ": "", "$.": "", "$": ""},
}


def holds_in_all(tables):
    """Tests a statement on every table of counts for A and B, A alone, B alone and neither."""
    events = {"A": np.array([1, 1, 0, 0], bool), "B": np.array([1, 0, 1, 0], bool)}

    def holds(text, counts):
        def P(event, given=True):
            return Fraction(int(counts @ (event & given)), int(np.sum(counts * given)))

        return eval(text, {"P": P, "Fraction": Fraction, **events})

    def always(text):
        for written, code in (IN_WORDS | IN_SYMBOLS).items():
            text = text.replace(written, code)
        text = re.sub(r"\{([\d.]+)\}", r"Fraction('\1')", text)
        return all(holds(text, np.array(counts)) for counts in tables)

    return always


@solves
def events_claims(a, b):
    a, b = round(400 * a), round(400 * b)
    overlaps = range(a + b - 400, min(a, b) + 1)
    return holds_in_all([(both, a - both, b - both, 400 - a - b + both) for both in overlaps])


@solves
def conditional_claims():
    tables = product([1, 3, 20], repeat=4)
    return holds_in_all([t for t in tables if t[0] * sum(t) > (t[0] + t[1]) * (t[0] + t[2])])


@solves
def conditional_given_at_least_one(n, k):
    return share(sum(tosses) == k for tosses in product([0, 1], repeat=n) if any(tosses))


@solves
def conditional_turned_round(a, b, c):
    in_a = range(10 * a)  # of 100 outcomes
    first = len(in_a) - len(in_a) * c // 10
    in_b = range(first, first + 10 * b)
    assert in_b[-1] < 100
    return share(outcome in in_a for outcome in in_b)


@solves
def conditional_after_moving_a_ball(r1, b1, r2, b2):
    return share(ball == "r" for m in "r" * r1 + "b" * b1 for ball in "r" * r2 + "b" * b2 + m)


@solves
def conditional_which_supplier(shares, rates, i):
    parts = [(s, k < rates[s]) for s in np.repeat(range(3), shares) for k in range(100)]
    return share(bad for _, bad in parts), share(s == i for s, bad in parts if bad)


@solves
def conditional_positive_test(ill, hit, alarm):
    people = product(range(100), repeat=2)
    return near(share(i < ill for i, k in people if k < (hit if i < ill else alarm)), 0.000501)


@solves
def conditional_next_toss_of_an_unknown_coin(fair, bent, h, k):
    coins = rng().choice([0.5] * fair + [h] * bent, RUNS)
    heads = np.random.default_rng(1).random((k + 1, RUNS)) < coins
    seen = heads[:k].all(axis=0)
    return near(np.mean(coins[seen] == h), 0.01), near(heads[k][seen].mean(), 0.01)


@solves
def conditional_from_a_joint_table(P, x, y):
    outcomes = [cell for cell in np.ndindex(2, 3) for _ in range(round(20 * P[cell]))]
    assert len(outcomes) == 20
    return share(j == y for _, j in outcomes), share(i == x for i, j in outcomes if j == y)


@solves
def conditional_cell_that_gives_independence(first, second):
    def makes_independent(text):
        a = number_in(text)
        table = np.array([[first, second], [a, 1 - first - second - a]])
        return np.allclose(table, np.outer(table.sum(axis=1), table.sum(axis=0)))

    return makes_independent


@solves
def conditional_rate_in_the_other_group(share, first, overall):
    return lambda text: np.isclose(
        np.mean([first / 100] * share + [number_in(text)] * (100 - share)), overall / 100
    )


@solves
def discrete_constant_of_a_pmf(n, slope, shift, k):
    tickets = [x for x in range(1, n + 1) for _ in range(slope * x + shift)]
    return len(tickets), share(x > k for x in tickets)


@solves
def discrete_at_most_a_few_failures(n, p, k):
    errors, chances = trials(n, p)
    return chances[errors.sum(axis=1) <= k].sum()


@solves
def discrete_binomial_from_its_moments(mu, var):
    def fits(text):
        n, p = map(number_in, re.findall(r"= (.*?)\$", text))
        return np.allclose(stats.binom.stats(n, p), [mu, var])

    return fits


@solves
def discrete_row_and_column_sums(rows, columns, p, r, c):
    bits, chances = trials(rows + columns - 1, p)  # along the row to the corner, then down
    row, column = bits[:, :columns], bits[:, -rows:]
    return chances[(row.sum(axis=1) == r) & (column.sum(axis=1) == c)].sum()


@solves
def discrete_arrivals_in_a_period(rate, minutes, k):
    kth_arrival = rng().exponential(60 / rate, (k, RUNS)).sum(axis=0)
    return near(np.mean(kth_arrival <= minutes), 0.005)


@solves
def discrete_poisson_from_a_ratio(k, ratio):
    def gap(mean):
        return np.diff(stats.poisson.logpmf([k, k + 1], mean))[0] - np.log(ratio)

    counts = np.arange(200)
    return counts**2 @ stats.poisson.pmf(counts, optimize.brentq(gap, 0.1, 50))


@solves
def discrete_still_waiting(bottom, done, more):
    success, chances = trials(done + more, 1 / bottom)
    waiting = ~success[:, :done].any(axis=1)
    return chances[success.argmax(axis=1) + 1 == done + more].sum() / chances[waiting].sum()


@solves
def discrete_wait_for_two_in_a_row(sides, m):
    hit = share(face % m == 0 for face in range(1, sides + 1))
    moves = np.array([[1 - hit, hit], [1 - hit, 0]])  # between runs of 0 and 1 hits
    return np.linalg.solve(np.eye(2) - moves, [1, 1])[0]


@solves
def discrete_uniform_spread(low, high):
    return np.var(range(low, high + 1))


@solves
def discrete_largest_of_several_rolls(sides, n, k):
    return np.mean(np.indices([sides] * n).max(axis=0) + 1 == k)


@solves
def continuous_constant_of_a_density(power, shift, top, cut):
    c = 1 / area(lambda x: x**power + shift, 0, top)
    return c, area(lambda x: c * (x**power + shift), 0, cut)


@solves
def continuous_end_from_a_quantile(top, at, level):
    return optimize.brentq(lambda t: stats.uniform.cdf(at, t, top - t) - level / 4, -99, at)


@solves
def continuous_square_from_a_cdf(a, b, root):
    x = np.sqrt(rng().random(RUNS)) * (a + b) - a
    return near(np.mean(x**2 <= root**2), 0.004)


@solves
def continuous_which_uniform_is_larger(a, b, c, d, x_wins):
    x, y = rng().uniform([a, c], [b, d], (RUNS, 2)).T
    return near(np.mean(x > y if x_wins else x < y), 0.003)


@solves
def continuous_exponential_from_a_tail(t, m):
    return optimize.brentq(lambda rate: stats.expon.sf(t, scale=1 / rate) - 1 / m, 0.01, 9)


@solves
def continuous_a_part_that_has_lasted(mu, used, more):
    density = stats.expon(scale=mu).pdf
    return area(density, used + more, 400) / area(density, used, 400)


@solves
def continuous_whole_part_of_an_exponential(m, k):
    return area(stats.expon(scale=1 / np.log(m)).pdf, k, k + 1)


@solves
def continuous_normal_between_two_values(mu, sd, low, high):
    return near(area(stats.norm(mu, sd).pdf, low, high), 0.0001)


@solves
def continuous_joint_density_over_a_region(a, height, power, m):
    whole, below = (
        integrate.dblquad(lambda y, x: x**power, 0, a, 0, top)[0]
        for top in (height, lambda x: min(m * x, height))
    )
    return 1 / whole, below / whole


@solves
def expectation_and_variance_from_a_table(x, p):
    tickets = np.repeat(x, np.rint(10 * p).astype(int))
    return tickets.mean(), tickets.var()


def pairs_with(vx, vy, cov):
    """Four equally likely points with these variances and this covariance."""
    return np.linalg.cholesky([[vx, cov], [cov, vy]]) @ [[1, 1, -1, -1], [1, -1, 1, -1]]


@solves
def variance_of_a_weighted_difference(vx, vy, cov, a, b, c):
    x, y = pairs_with(vx, vy, cov)
    return np.var(a * x - b * y + c)


@solves
def correlation_after_rescaling(sx, sy, cov, a, b, shift):
    x, y = pairs_with(sx**2, sy**2, cov)
    return np.corrcoef(a * x + shift, b * y)[0, 1]


NORMAL_POINTS, NORMAL_WEIGHTS = np.polynomial.hermite_e.hermegauss(5)  # exact for low powers


@solves
def variance_of_an_independent_product(p, a, b, mu, var):
    values = np.outer(a * np.array([0, 1]) - b, mu + var**0.5 * NORMAL_POINTS)
    return spread(values.ravel(), np.outer([1 - p, p], NORMAL_WEIGHTS).ravel())


@solves
def covariance_of_two_indicators(n, top, bottom):
    passed, chances = trials(n, top / bottom)
    return spread([passed.all(axis=1), passed.any(axis=1)], chances)[0, 1]


@solves
def expectation_given_one_coordinate(power, top, at, c):
    def density(y, x):
        return number_in(c) * x * y**power

    assert integrate.dblquad(density, 0, top, 0, lambda x: x)[0] == pytest.approx(1)
    return area(lambda y: y * density(y, at), 0, at) / area(lambda y: density(y, at), 0, at)


@solves
def expectation_in_two_stages(n, a, b):
    rows = [a * x**2 + b + x**0.5 * NORMAL_POINTS for x in range(1, n + 1)]
    return np.average(rows, axis=1, weights=NORMAL_WEIGHTS).mean()


@solves
def expectation_of_empty_buckets(buckets, keys):
    placed = np.sort(rng().integers(buckets, size=(50_000, keys)))
    return near(buckets - 1 - np.count_nonzero(np.diff(placed), axis=1).mean(), 0.02)


@solves
def expectation_of_a_scaled_normal(a, b):
    z = NORMAL_POINTS
    x = a * z + b
    mean, with_z, square = np.average([x, x * z, x * x], axis=1, weights=NORMAL_WEIGHTS)
    assert [mean, with_z] == pytest.approx([b, a])
    return square


@solves
def variance_as_a_multiple_of_the_mean(a, k):
    def gap(rate):
        return stats.expon.var(scale=a / rate) - k * stats.expon.mean(scale=1 / rate)

    return optimize.brentq(gap, 0.01, 50)


@solves
def conditional_chain_of_three_variables(a, b, c):
    u, v, w = np.indices((10, 10, 10)) / 10 + 0.05
    x = u < a
    y = v < b[x.astype(int)]
    return np.mean(x & (w < c[y.astype(int)]))


@pytest.mark.parametrize("solver", solves)
def test_the_key_agrees_with_another_route(solver):
    compare(solver)
