import numpy as np
from scipy import stats
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB

import mlcore as ml
from tests.mlcore.support import (
    agree,
    both_classes,
)


def test_naive_bayes_from_a_table_agrees_with_scikit_learn(rng):
    X, y, query = rng.integers(0, 3, (40, 3)), rng.choice(list("abc"), 40), rng.integers(0, 3, 3)
    sizes = [3, 4, 5]
    model = CategoricalNB(alpha=0.5, min_categories=sizes).fit(X, y)
    options = {"alpha": 0.5, "values": sizes}
    priors, chances = np.exp(model.class_log_prior_), model.predict_proba([query])[0]
    scores = np.exp(model.predict_joint_log_proba([query])[0])
    factors = np.exp([logs[:, v] for logs, v in zip(model.feature_log_prob_, query, strict=True)]).T
    matches = np.transpose([c[:, v] for c, v in zip(model.category_count_, query, strict=True)])
    agree(ml.class_priors(y), priors)
    agree(ml.nb_match_counts(X, y, query), matches)
    agree(
        ml.smoothed_probability(matches[0, 1], model.class_count_[0], 4, alpha=0.5), factors[0, 1]
    )
    agree(ml.nb_likelihoods(X, y, query, **options), factors)
    agree(ml.nb_scores(X, y, query, **options), scores)
    agree(ml.nb_posterior(X, y, query, classes=list("cba"), **options), chances[::-1])
    agree(
        ml.nb_posterior(X, y, query, alpha=1), CategoricalNB().fit(X, y).predict_proba([query])[0]
    )
    agree(ml.joint_scores(priors, factors), scores)
    agree(ml.marginal_likelihood(priors, factors), scores.sum())
    agree(ml.posterior(priors, factors.prod(axis=1)), chances)
    agree(ml.error_probability(priors, factors), 1 - chances.max())
    stored = sum(table.size for table in model.feature_log_prob_)
    assert ml.naive_bayes_parameters(3, sizes, free=False) == stored + 3
    assert ml.naive_bayes_parameters(3, sizes, priors=False) == stored - 9  # each row sums to 1


def test_one_unseen_value_zeroes_only_its_class():
    assert ml.nb_posterior([["a"], ["b"]], ["no", "yes"], ["b"]).tolist() == [0, 1]


def test_bernoulli_likelihoods_agree_with_scikit_learn(rng):
    model, x = BernoulliNB().fit(rng.integers(0, 2, (30, 4)), both_classes(rng, 30)), [1, 0, 0, 1]
    factors = ml.bernoulli_likelihoods(np.exp(model.feature_log_prob_), x)
    chances, priors = model.predict_proba([x])[0], np.exp(model.class_log_prior_)
    agree(ml.posterior(priors, factors), chances)
    agree(ml.prior_for_posterior(chances[0], factors.prod(axis=1)), priors[0])


def test_multinomial_naive_bayes_agrees_with_scikit_learn(rng):
    *documents, query = (" ".join(rng.choice(["win", "cash", "now", "hi"], 5)) for _ in range(9))
    y, words = both_classes(rng, 8), CountVectorizer()
    model = MultinomialNB(alpha=2).fit(words.fit_transform(documents), y)
    bag, priors = words.transform([query]).toarray(), np.exp(model.class_log_prior_)
    counts = ml.class_word_counts(documents, y)
    assert ml.vocabulary_of(documents) == words.get_feature_names_out().tolist()
    agree(counts, model.feature_count_)
    agree(ml.bag_of_words(query, ml.vocabulary_of(documents)), bag[0])
    agree(ml.multinomial_likelihoods(counts, alpha=2), np.exp(model.feature_log_prob_))
    agree(
        np.log(ml.multinomial_scores(priors, counts, bag[0], alpha=2)),
        model.predict_joint_log_proba(bag)[0],
    )
    agree(ml.multinomial_posterior(priors, counts, bag[0], alpha=2), model.predict_proba(bag)[0])


def test_gaussian_naive_bayes_agrees_with_scikit_learn(rng):
    X, y, x = rng.normal(size=(40, 3)), np.arange(40) % 3 // 2, rng.normal(size=3)
    model = GaussianNB().fit(X, y)
    priors, means, variances = model.class_prior_, model.theta_, model.var_
    densities = stats.norm.pdf(x, means, np.sqrt(variances))
    agree(ml.gaussian_density(x[0], mean=means[0, 0], variance=variances[0, 0]), densities[0, 0])
    agree(ml.gaussian_likelihoods(x, means, variances), densities)
    agree(ml.gaussian_nb_posterior(x, priors, means, variances), model.predict_proba([x])[0])
    assert ml.gaussian_nb_parameters(2, 3) == means.size + variances.size + 1
    assert ml.gaussian_nb_parameters(2, 3, shared_variance=True) == means.size + 3 + 1
    model.var_[1] = model.var_[0]
    w, b = (
        ml.gaussian_nb_weights(means, variances[0]),
        ml.gaussian_nb_bias(priors, means, variances[0]),
    )
    agree(X @ w + b, np.diff(model.predict_log_proba(X))[:, 0])
    full = QuadraticDiscriminantAnalysis(store_covariance=True).fit(X, y)
    entries = [np.count_nonzero(np.triu(matrix)) for matrix in full.covariance_]
    assert ml.full_gaussian_parameters(2, 3) == means.size + sum(entries) + 1
    assert ml.full_gaussian_parameters(2, 3, shared_covariance=True) == means.size + entries[0] + 1


def test_gaussian_boundaries_are_where_the_joint_densities_cross(rng):
    grid = np.linspace(-200, 200, 40_001) + 0.0013
    for _ in range(10):
        means, variances, p = rng.integers(-3, 4, 2), rng.integers(1, 4, 2), rng.uniform(0.05, 0.95)
        logs = stats.norm.logpdf(grid[:, None], means, np.sqrt(variances)) + np.log([p, 1 - p])
        crossings = grid[:-1][np.diff(logs[:, 0] > logs[:, 1])]
        agree(ml.gaussian_boundaries([p, 1 - p], means, variances), crossings, 0.01)


def test_independence_agrees_with_the_chi_squared_statistic(rng):
    for table in np.outer(rng.random(2), rng.random(3)), rng.integers(1, 9, (2, 3)):
        assert ml.is_independent(table) == (stats.chi2_contingency(table).statistic < 1e-15)


def test_the_full_joint_has_one_parameter_fewer_than_its_cells(rng):
    classes, *values = rng.integers(2, 5, 4).tolist()
    assert ml.full_joint_parameters(classes, values) == np.zeros([classes, *values]).size - 1
    assert ml.full_joint_parameters(1, [2] * 100) == 2**100 - 1


def test_smoothing_counts_a_value_that_only_the_query_has():
    # Three values (a, b and c), so the classes of two rows and one give 1/5 and 1/4.
    factors = ml.nb_likelihoods([["a"], ["a"], ["b"]], ["no", "no", "yes"], ["c"], alpha=1)
    agree(factors, [[1 / 5], [1 / 4]])


def test_parameter_counts_follow_their_options():
    # Three classes and four features: 12 means, 12 variances and three matrices of 10 entries.
    assert ml.gaussian_nb_parameters(3, 4, priors=False) == 24
    assert ml.gaussian_nb_parameters(3, 4, free=False) == 27
    assert ml.full_gaussian_parameters(3, 4, priors=False) == 42


def test_classes_come_in_the_order_given():
    y, order = ["a", "b", "b"], ["b", "a"]
    agree(ml.class_priors(y, classes=order), [2 / 3, 1 / 3])
    agree(ml.class_word_counts(["x", "y", "y y"], y, classes=order), [[0, 3], [1, 0]])
    agree(ml.class_means([[1], [2], [4]], y, classes=order), [[3], [1]])
    agree(ml.split_counts(["p", "p", "q"], y, classes=order), [[1, 1], [1, 0]])
