"""Lab 5 judges what reached fit: any honest repair passes, and nothing else does."""

import re

import pytest

from coursetools.labs import _scoring
from tests.labs.course import mark, mark_recast, question

HONEST = [
    ("genes_repaired", """
    steps = make_pipeline(selector, scaler, model)
    return round(cross_validate(steps, X, y, cv=3, n_jobs=-1, return_train_score=True)
                 ["test_score"].mean(), 3)"""),
    ("genes_repaired", """
    a, b = np.arange(40), np.arange(40, len(y))
    Z = (X - scaler.fit(X[a]).mean_) / scaler.scale_
    Z = Z[:, selector.fit(Z[a], y[a]).get_support()]
    return clone(model).fit(Z[a], y[a]).score(Z[b], y[b])"""),
    ("genes_repaired", """
    run = validation.evaluate(make_pipeline(scaler, selector, model), X, y, splits.kfold(y, 3))
    return run.score("accuracy").mean"""),
    ("loans_repaired", """
    cv = [(a[oversampled(y[a])], b) for a, b in splits.bootstrap(y, 3)]
    return cross_val_score(model, X, y, cv=cv, scoring="balanced_accuracy").mean()"""),
    ("bikes_repaired", """
    Z, cut = X.to_numpy()[:, :4], 2 * len(y) // 3
    return abs(model.fit(Z[:cut], y[:cut]).predict(Z[cut:]) - y[cut:]).mean()"""),
    ("vowels_repaired", """
    return np.mean(cross_val_predict(model, X, y, groups=groups, cv=LeaveOneGroupOut()) == y)"""),
    ("vowels_tuned", """
    search, folds = GridSearchCV(model, grid, cv=GroupKFold(2)), splits.kfold(y, 2, groups=groups)
    return validation.evaluate(search, X, y, folds, groups=groups).score("accuracy")"""),
    ("bikes_repaired", """
    return validation.evaluate(model, X.iloc[:, :4], y, splits.forward(y)).score("mae")"""),
    ("vowels_repaired", """
    new = groups >= 10
    score = np.mean(model.fit(X[~new], y[~new]).predict(X)[new] == y[new])
    print(model.fit(X, y).score(X, y))
    return score"""),
    ("loans_repaired", """
    a, X_test, b, y_test = train_test_split(X, y, test_size=250, stratify=y, random_state=0)
    model.fit(a[oversampled(b)], b[oversampled(b)])
    print(model.score(a, b))
    return metrics.confusion(y_test, model.predict(X_test)).balanced_accuracy"""),
    ("vowels_tuned", """
    def score(k, rows):
        tried = clone(model).set_params(n_neighbors=k)
        return vowels_repaired(tried, X[rows], y[rows], groups[rows])
    [(a, b)] = splits.holdout(y, groups=groups)
    best = max(grid["n_neighbors"], key=lambda k: score(k, a))
    return model.set_params(n_neighbors=best).fit(X[a], y[a]).score(X[b], y[b])"""),
]  # fmt: skip

FLAWED = [
    ("genes_repaired", "the scaler was fitted", """
    [(a, b)] = splits.holdout(y)
    model.fit(selector.fit_transform(scaler.fit_transform(X[a]), y[a]), y[a])
    return model.score(selector.transform(scaler.fit_transform(X[b])), y[b])"""),
    ("loans_repaired", "targets that do not belong", """
    [(a, b)] = splits.holdout(y)
    rows = oversampled(y[a])
    return model.fit(X[rows], y[a][rows]).score(X[b], y[b])"""),
    ("vowels_repaired", "cannot tell which rows", """
    return cross_val_score(model, 2 * X, y, groups=groups, cv=GroupKFold(2)).mean()"""),
    ("vowels_tuned", "several settings are tried on an outer", """
    [(a, b)] = splits.holdout(y, groups=groups)
    GridSearchCV(model, grid, cv=2).fit(X[a], y[a])
    models = [clone(model).set_params(n_neighbors=k) for k in grid["n_neighbors"]]
    return max(each.fit(X[a], y[a]).score(X[b], y[b]) for each in models)"""),
    ("vowels_tuned", "setting that won", """
    [(a, b)] = splits.holdout(y, groups=groups)
    worst = GridSearchCV(model, grid, cv=GroupKFold(2),
                         refit=lambda found: found["mean_test_score"].argmin())
    return worst.fit(X[a], y[a], groups=groups[a]).score(X[b], y[b])"""),
    ("vowels_tuned", "does not use the setting", """
    [(a, b)] = splits.holdout(y, groups=groups)
    for k in grid["n_neighbors"]:
        vowels_repaired(model.set_params(n_neighbors=k), X[a], y[a], groups[a])
    return model.fit(X[a], y[a]).score(X[b], y[b])"""),
    ("vowels_tuned", "The search splits speakers", """
    search = GridSearchCV(model, grid, cv=KFold(2))
    return cross_val_score(search, X, y, groups=groups, cv=GroupKFold(3)).mean()"""),
    ("vowels_repaired", "already heard", "return cross_val_score(model, X, y, cv=KFold(5)).mean()"),
    ("vowels_repaired", "The number returned is not", """
    return model.fit(X[groups < 10], y[groups < 10]).score(X, y)"""),
]  # fmt: skip


@pytest.mark.parametrize(("name", "body"), HONEST, ids=[name for name, _ in HONEST])
def test_an_honest_repair_passes(name, body):
    assert mark(name, body) == _scoring.Mark(question(name)[1].points)


KNOWN = 'X.drop(columns=["casual", "registered"])'
SCORES = {
    "genes_repaired": "cross_val_score(make_pipeline(scaler, selector, model), X, y, cv=cv)",
    "loans_repaired": "cross_val_score(model, X, y, scoring='balanced_accuracy', "
    "cv=[(a[oversampled(y[a])], b) for a, b in cv.split(X, y)])",
    "bikes_repaired": f"-cross_val_score(model, {KNOWN}, y, cv=cv, "
    "scoring='neg_mean_absolute_error')",
    "vowels_repaired": "cross_val_score(model, X, y, groups=groups, cv=cv)",
    "vowels_tuned": "cross_val_score(GridSearchCV(model, grid, cv=cv), X, y, groups=groups, "
    "cv=cv, params={'groups': groups})",
}


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("name", "folds"),
    [
        ("bikes_repaired", "TimeSeriesSplit(5, test_size=24 * 7, gap=24)"),
        ("bikes_repaired", "TimeSeriesSplit(2, test_size=24)"),
        slow("bikes_repaired", "TimeSeriesSplit(3, test_size=2000, max_train_size=1000)"),
        slow("bikes_repaired", "TimeSeriesSplit(100)"),
        slow("bikes_repaired", "splits.forward(y, 12, gap=168)"),
        slow("genes_repaired", "LeaveOneOut()"),
        slow("genes_repaired", "RepeatedStratifiedKFold(n_splits=10, n_repeats=3, random_state=0)"),
        ("loans_repaired", "splits.holdout(y, test_size=300)"),
        slow("loans_repaired", "splits.kfold(y, 20)"),
        ("vowels_repaired", "GroupKFold(15)"),
        slow("vowels_repaired", "StratifiedGroupKFold(10)"),
        slow("vowels_tuned", "GroupKFold(10)"),
        slow("vowels_tuned", "LeaveOneGroupOut()"),
        slow("vowels_tuned", "GroupShuffleSplit(8, test_size=0.3, random_state=1)"),
        slow("vowels_tuned", "GroupShuffleSplit(12, test_size=0.5, random_state=2)"),
    ],
)
def test_any_folds_that_suit_the_reports_own_data_pass(name, folds):
    found = mark(name, f"cv = {folds}\n    return {SCORES[name]}.mean()")
    assert found == _scoring.Mark(question(name)[1].points)


@pytest.mark.parametrize(("name", "words", "body"), FLAWED, ids=[words for _, words, _ in FLAWED])
def test_a_repair_that_is_still_flawed_is_told_why(name, words, body):
    found = mark(name, body)
    assert words in found.headline
    assert found.points <= question(name)[1].points / 2


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("genes_repaired", "Leak: the selector"),
        ("loans_repaired", "Leak: a test row, or a copy"),
        ("bikes_repaired", "Leak: the model is fitted on hours later"),
        ("vowels_tuned", "Leak: the rows that choose the setting"),
    ],
)
def test_each_report_as_it_was_given_has_its_leak_named(name, words):
    lab, asked = question(name)
    flawed = f"{name.split('_')[0]}_flawed"
    text = "\n".join(cell.source for cell in lab.worked.notebook.cells)
    [code] = re.findall(rf"^def {flawed}\(.*\n(?: .*\n)+", text, re.MULTILINE)
    assert _scoring.rehearse(lab, asked, code.replace(flawed, name)).headline.startswith(words)


@pytest.mark.parametrize("name", SCORES)
def test_a_made_up_number_fails_even_after_an_honest_evaluation(name):
    assert "never fitted" in mark(name, "return 0.5").headline
    assert "The number returned is not" in mark_recast(name, "r + 0.03").headline
