"""Skeleton to label beside the peers, on N-UCLA, each answer checked before it is timed.

    ANYVIEW_DATA=data python benchmarks/speed.py

It trains on views 1 and 3, and tests on view 2. Each time is the median of seven rounds. Our times
run from raw skeletons to the label, and MiniRocket's leave out its preparation of them. Our `fit`
also learns the score, a head without legs, and the phases.
"""

import sys
from pathlib import Path

import numpy as np
from dtaidistance import dtw_ndim

import anyview
import real_data
from anyview import datasets, stages
from anyview._support.cores import usable_cores
from anyview.cli.measuring.machine import describe_machine
from anyview.training import Examples
from anyview.training.cutting import with_pieces
from peers import MiniRocket
from racing import duration, each, header, one_core, race, row

sys.path.append(str(Path(__file__).parents[1] / "tests" / "python"))
from oracles import ksc as ksc_oracle
from oracles import larp as larp_oracle

RACED = {"relational": "relational", "2,048 units": anyview.Relational(units=2048), "ksc": "ksc"}


def compare(name, peer_name, ours, peer, items):
    mine, theirs = race(ours, peer) / items
    row(name, duration(mine), peer_name, duration(theirs), f"{theirs / mine:.1f}")


def against_minirocket(train, labels, test, truth):
    rocket = MiniRocket().fit(train, labels)
    prepared = rocket.prepare(test)
    assert np.mean(rocket.predict_prepared(prepared) == truth) > 0.7
    singly = each(rocket.predict_prepared, prepared[::2, None])
    for name, descriptor in RACED.items():
        model = anyview.Recognizer(descriptor).fit(train, labels)
        assert model.score(test, truth) > 0.7
        compare(
            f"{name}, one clip",
            "MiniRocket",
            each(model.recognize, test[::2]),
            singly,
            len(test[::2]),
        )
        compare(
            f"{name}, batch",
            "MiniRocket",
            lambda model=model: model.predict(test),
            lambda: rocket.predict_prepared(prepared),
            len(test),
        )


def training(train, labels, cores):
    """The whole of `fit`, on as many threads as the process has cores."""
    rocket = MiniRocket(n_jobs=usable_cores()).fit(train, labels).classifier_
    prepared, labels = MiniRocket.prepare(train), np.array(labels)
    for name, descriptor in RACED.items():
        compare(
            f"{name}, `fit` on {cores}",
            "MiniRocket",
            lambda descriptor=descriptor: anyview.Recognizer(descriptor).fit(train, labels),
            lambda: rocket.fit(prepared, labels),
            len(train),
        )


def mended(clip):
    body, times = stages.clean(clip)
    order = [clip.layout.body_names.index(name) for name in clip.layout.names]
    return anyview.Clip(body[:, order], clip.layout, times=times)


def as_in(model, state, machines):
    """With the model's own numbers wherever another training would round differently."""

    def own(name, like):
        return np.reshape(model._native.floats(1, name), like.shape).astype(like.dtype)

    if "nominal" in state:
        state = state | {"nominal": own("nominal", state["nominal"])}
    weights, bias = own("weights", machines.weights), own("bias", machines.bias)
    return state, machines._replace(weights=weights, bias=bias)


def against_oracles(models, train, labels, test):
    examples = Examples(
        train,
        np.unique(labels, return_inverse=True)[1],
        [],
        threads=1,
        seed=0,
        takes=np.arange(len(train)),
    )
    examples, _ = with_pieces(examples)  # As `fit` does.
    clips = [clip for clip in test if len(clip) > 4][::10]
    # The oracles do not mend spikes, so that is done for them, outside their time.
    clean = [mended(clip) for clip in clips]

    def ksc(clip, state, machines):
        return machines.weights @ ksc_oracle.features(clip, state) + machines.bias

    for descriptor, oracle in ((anyview.KSC(), ksc), (anyview.LARP(), larp_oracle.margins)):
        model = models[descriptor.name]
        learned = as_in(model, *descriptor.learn(examples)[:2])
        peer = each(lambda clip, oracle=oracle, learned=learned: oracle(clip, *learned), clean)
        errors = np.abs(peer() - model.decision_function(clips)).max(axis=1)
        # Rounding can tip a warping onto another path that is as good.
        assert np.quantile(errors, 0.9) < 0.002 and errors.max() < 0.05
        compare(
            f"{descriptor.name}, one clip",
            "NumPy/SciPy",
            each(model.recognize, clips),
            peer,
            len(clips),
        )

    bodies = [
        (stages.face_front(clip.joints, "kinect20"), clip.layout, clip.times) for clip in clips
    ]
    ours = each(lambda body: stages.se3_features(*body), bodies)
    peer = each(lambda body: larp_oracle.se3_features(body[0].astype(float), *body[1:]), bodies)
    assert np.quantile(np.abs(np.concatenate(ours()) - np.concatenate(peer())), 0.999) < 1e-3
    compare("SE(3) features", "NumPy", ours, peer, len(bodies))

    curves = [stages.se3_features(*body, np.linspace(0, body[2][-1], 24)) for body in bodies]
    curves = np.array(curves)[..., 1:].reshape(len(curves), 24, -1)
    doubles = curves.astype(float)
    ours = each(lambda curve: stages.dtw(curve, curves[0])[0], curves)
    peer = each(lambda curve: dtw_ndim.distance_fast(curve, doubles[0]) ** 2, doubles)
    assert np.allclose(ours(), peer(), rtol=1e-4)
    compare("DTW on LARP's curves", "dtaidistance, C", ours, peer, len(curves))


def on_two_threads(models, test):
    for name, model in models.items():
        batch = test if name == "larp" else test * 10

        def predict(threads, model=model, batch=batch):
            return model.set_params(n_jobs=threads).predict(batch)

        assert (predict(1) == predict(2)).all()
        compare(
            f"{name}, batch on two threads",
            "one thread",
            lambda: predict(2),
            lambda: predict(1),
            len(batch),
        )


def main(folder):
    samples = list(datasets.nucla(folder))
    train, labels = zip(*((it.clip, it.label) for it in samples if it.camera != "2"), strict=True)
    test, truth = zip(*((it.clip, it.label) for it in samples if it.camera == "2"), strict=True)
    models = {
        name: anyview.Recognizer(name).fit(train, labels) for name in ("ksc", "relational", "larp")
    }
    print(describe_machine())
    header("Per clip", "anyview", "Peer", "Its time", "Ratio")
    with one_core():
        against_minirocket(train, labels, test, truth)
        against_oracles(models, train, labels, test)
        training(train, labels, "one core")
    training(train, labels, "all cores")
    on_two_threads(models, test)


if __name__ == "__main__":
    main(real_data.folder("nucla"))
