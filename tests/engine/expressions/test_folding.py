from random import Random

from quizbank.engine.expressions import Drawing, Expression, Run


def test_a_constant_pool_is_built_once_and_costs_the_same_each_time():
    expression = Expression("[[a, b] for a in range(3) for b in range(a)]", [])
    first, second = Run(), Run()
    pool = expression.evaluate({}, first)
    assert pool == [[1, 0], [2, 0], [2, 1]]
    assert expression.evaluate({}, second) is pool
    assert second.steps == first.steps


def test_what_reads_a_variable_or_an_outer_loop_is_worked_out_each_time():
    expression = Expression("[[a * b for b in [1, 2]] + [abs(n)] for a in [1, 3]]", ["n"])
    assert expression.evaluate({"n": 5}, Run()) == [[1, 2, 5], [3, 6, 5]]
    assert expression.evaluate({"n": -7}, Run()) == [[1, 2, 7], [3, 6, 7]]


def test_a_sampler_inside_a_list_draws_afresh():
    expression = Expression("[abs(integer(1, 10 ** 9))]", [], may_sample=True)
    drawn = {expression.evaluate({}, Run(Drawing(Random(seed))))[0] for seed in range(5)}
    assert len(drawn) == 5
