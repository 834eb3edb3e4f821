import numpy as np
import pytest
from scipy import linalg
from scipy.spatial.transform import Rotation
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import mlcore as ml
from tests.mlcore.support import (
    agree,
    agree_up_to_sign,
)


@pytest.mark.parametrize("ddof", [0, 1])
def test_spread_agrees_with_numpy(rng, ddof):
    X = rng.normal(size=(7, 2))
    (x, y), expected = X.T, np.cov(X.T, ddof=ddof)
    agree(ml.centroid(X), X.mean(axis=0))
    agree(ml.covariance_matrix(X, ddof=ddof), expected)
    agree(ml.scatter_matrix(X), expected * (7 - ddof))
    agree(ml.co_deviation(x, y), expected[0, 1] * (7 - ddof))
    agree([ml.variance(x, ddof=ddof), ml.covariance(x, y, ddof=ddof)], expected[0])
    agree(ml.standard_deviation(x, ddof=ddof), x.std(ddof=ddof))


def test_linear_algebra_agrees_with_scipy(rng):
    X, u = rng.normal(size=(3, 2)), rng.normal(size=2)
    A = X @ X.T - np.eye(3) * 0.3
    values, vectors = linalg.eigh(A)
    agree(ml.eigenvalues(A), values[::-1])
    agree_up_to_sign(ml.eigenvector(A, 2), vectors[:, 0])
    assert ml.eigenvector(A, 2)[0] > 0
    agree(ml.quadratic_form(A, 2 * vectors[:, 1]), 4 * values[1])
    assert ml.matrix_rank(X @ X.T) == np.linalg.matrix_rank(X @ X.T)
    agree(ml.unit_vector(u), u / linalg.norm(u))
    agree(ml.scalar_projection(X, u), X @ u / linalg.norm(u))
    agree(ml.vector_projection(X, u), X @ linalg.pinv([u]) @ [u])
    agree(
        ml.rotate_points(X, -50),
        X @ Rotation.from_euler("z", -50, degrees=True).as_matrix()[:2, :2].T,
    )


def test_pca_agrees_with_scikit_learn(rng):
    X = rng.normal(size=(10, 3)) @ rng.normal(size=(3, 3)) + 5
    full, one = PCA().fit(X), PCA(1).fit(X)
    variances, given = full.explained_variance_, (X, one.mean_, 3 * one.components_[0])
    rebuilt = one.inverse_transform(one.transform(X))
    agree(ml.principal_variances(X, ddof=1), variances)
    for index, direction in enumerate(full.components_):
        agree_up_to_sign(ml.principal_direction(X, index), direction)
    agree(ml.variance_along(np.cov(X.T), [1, 2, 2]), np.var(X @ [1, 2, 2] / 3, ddof=1))
    agree(ml.explained_variance_ratios(variances), full.explained_variance_ratio_)
    agree(ml.explained_variance(variances[::-1], 2), full.explained_variance_ratio_[:2].sum())
    assert ml.components_needed(variances, 0.9) == PCA(0.9).fit(X).n_components_
    agree(ml.pca_score(*given), one.transform(X)[:, 0])
    agree(ml.pca_reconstruction(*given), rebuilt)
    agree(ml.reconstruction_error(*given), np.sum((X - rebuilt) ** 2))


def test_fishers_discriminant_agrees_with_scikit_learn_and_scipy(rng):
    a, b = rng.normal(size=(6, 3)), rng.normal(size=(9, 3)) + 1
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(np.vstack([a, b]), [0] * 6 + [1] * 9)
    [w], means = model.coef_, model.means_
    S_B, S_W = ml.between_class_scatter(a, b), ml.within_class_scatter(a, b)
    agree(S_W, 15 * model.covariance_)
    agree(S_B, 2 * np.cov(means.T))
    agree(ml.fisher_weights(*means, model.covariance_), w)
    agree(ml.fisher_direction(a, b), w / linalg.norm(w))
    agree(ml.fisher_threshold(w, *means), np.log(9 / 6) - model.intercept_[0])
    values = linalg.eigvalsh(S_B, S_W)[::-1]
    agree(ml.fisher_eigenvalues(S_B, S_W), values)
    agree_up_to_sign(ml.fisher_eigenvector(S_B, S_W), w / linalg.norm(w))
    agree([ml.fisher_ratio(w, S_B, S_W), ml.projected_fisher_ratio(a @ w, b @ w)], [values[0]] * 2)
