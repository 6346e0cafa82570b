"""Motion capture files, written by other libraries."""

import json
import struct

import bvhio
import ezc3d
import glm
import numpy as np
from scipy.spatial.transform import Rotation
from trc import TRCData

# For each kind of rig: the trunk, then an arm from the collar bone, and a leg to the toes.
RIGS = {
    "Mixamo": (
        "mixamorig:{side}{name}",
        "Hips Spine Neck Head",
        "Shoulder Arm ForeArm Hand",
        "UpLeg Leg Foot ToeBase",
    ),
    "Biovision": (
        "{side}{name}",
        "Hips Chest Neck Head",
        "Collar Shoulder Elbow Wrist",
        "Hip Knee Ankle Toe",
    ),
    "Poser": (
        "{letter}{name}",
        "hip abdomen neck head",
        "Collar Shldr ForeArm Hand",
        "Thigh Shin Foot Toe",
    ),
    "MakeHuman": (
        "{name}.{letter}",
        "root spine02 neck01 head",
        "shoulder01 upperarm01 lowerarm01 wrist",
        "upperleg01 lowerleg01 foot toe1-1",
    ),
    "names that only the tree settles": (
        "{name}.{letter}",
        "pelvis spine neck head",
        "clavicle shoulder arm hand",
        "leg shin foot toe",
    ),
}


def write_bvh(path, clip, rig="Mixamo", order="ZXY", with_positions=False):
    """From a kinect20 clip. Returns where the library itself puts each joint."""
    form, trunk, arm, leg = RIGS[rig]
    at = dict(zip(clip.layout.names, clip.joints.astype(float).swapaxes(0, 1), strict=True))
    names = {}

    def chain(parent, joints, words, side=""):
        made = []
        for joint, word in zip(joints, words.split(), strict=True):
            name = form.format(side=side.title(), letter=side[:1], name=word).strip(".")
            offset = at[joint][0] - at[names[parent.Name]][0] if parent else np.zeros(3)
            node = bvhio.BvhJoint(name, glm.vec3(*offset))
            node.Channels = [f"{axis}position" for axis in "XYZ" if with_positions or not parent]
            node.Channels += [f"{axis}rotation" for axis in order]
            node.EndSite = glm.vec3(*(0.3 * offset))
            turns = Rotation.from_rotvec(
                np.outer(np.linspace(0, 0.3, len(clip)), np.sin([1, 2, 3] * np.array(len(names))))
            )
            places = np.tile(offset, (len(clip), 1)) if parent else at[joint]
            node.Keyframes = [
                bvhio.Pose(glm.vec3(*place), glm.quat(w, x, y, z))
                for place, (x, y, z, w) in zip(places, turns.as_quat(), strict=True)
            ]
            if parent:
                parent.Children.append(node)
            names[name], parent = joint, node
            made.append(node)
        return made

    hips, _, neck, _ = chain(None, ["hip_centre", "spine", "shoulder_centre", "head"], trunk)
    for side in ("left", "right"):
        at[f"{side}_collar"] = (at["shoulder_centre"] + at[f"{side}_shoulder"]) / 2
        chain(neck, [f"{side}_{j}" for j in ("collar", "shoulder", "elbow", "wrist")], arm, side)
        chain(hips, [f"{side}_{j}" for j in ("hip", "knee", "ankle", "foot")], leg, side)
    step = clip.duration / (len(clip) - 1)
    bvhio.writeBvh(str(path), bvhio.BvhContainer(hips, len(clip), round(step, 6)))

    root = bvhio.readAsHierarchy(str(path))
    frames = [
        {names[it.Name]: list(it.PositionWorld) for it, *_ in root.loadPose(frame).layout()}
        for frame in range(len(clip))
    ]
    return {joint: np.array([frame[joint] for frame in frames]) for joint in names.values()}


def write_c3d(path, markers, rate, y_screen=None):
    file = ezc3d.c3d()
    file["parameters"]["POINT"]["RATE"]["value"] = [rate]
    file["parameters"]["POINT"]["LABELS"]["value"] = list(markers)
    file["parameters"]["POINT"]["UNITS"]["value"] = ["mm"]
    if y_screen:
        file.add_parameter("POINT", "X_SCREEN", ["+X"])
        file.add_parameter("POINT", "Y_SCREEN", [y_screen])
    file["data"]["points"] = np.insert(np.array(list(markers.values())), 3, 1, 2).transpose(2, 0, 1)
    file.write(str(path))


def write_c3d_bytes(path, markers, rate, first=1, more=(), samples=0, form="Intel", scale=-1.0):
    """The forms that ezc3d does not write. `more` holds further (GROUP:NAME, value) parameters.

    There are two analog channels, with so many `samples` in a frame.
    """
    order = ">" if form == "MIPS" else "<"

    def packed(values):
        values = np.asarray(values)
        if values.dtype.kind == "S":
            return values.tobytes().replace(b"\0", b" ")
        if values.dtype.kind != "f":
            return values.astype(f"{order}u2").tobytes()
        if form == "DEC":
            return (4 * values).astype("<f4").reshape(-1, 1).view("<u2")[:, ::-1].tobytes()
        return values.astype(f"{order}f4").tobytes()

    def record(group, name, body=b""):
        return struct.pack("bb", len(name), group) + name.encode() + packed(len(body) + 3) + body

    points = np.stack(list(markers.values()), axis=1)
    frames, count, _ = points.shape
    parameters = {
        "POINT:USED": count,
        "POINT:FRAMES": min(frames, 65535),
        "POINT:SCALE": scale,
        "POINT:RATE": float(rate),
        "POINT:LABELS": [name.encode() for name in markers],
        "ANALOG:USED": 2 * bool(samples),
        "ANALOG:RATE": float(rate * samples),
        "ANALOG:SCALE": [1.0, 1.0],
        "ANALOG:OFFSET": [0, 0],
    }
    groups = {}
    records = []
    for key, value in [*parameters.items(), *more]:
        (group, name), value = key.split(":"), np.asarray(value)
        if group not in groups:
            groups[group] = len(groups) + 1
            records.append(record(-groups[group], group))
        kind = {"S": 255, "f": 4}.get(value.dtype.kind, 2)
        shape = [value.itemsize] * (kind == 255) + list(value.shape)
        records.append(
            record(groups[group], name, bytes([kind, len(shape), *shape]) + packed(value))
        )
    processor = {"Intel": 84, "DEC": 85, "MIPS": 86}[form]
    section = bytes([1, 80, 2, processor]) + b"\0".join(records)
    numbers = [count, 2 * samples, min(first, 65535), min(first + frames - 1, 65535), 0]
    header = b"\2\x50" + b"".join(map(packed, (numbers, scale, [4, samples], float(rate))))
    residuals = -np.isnan(points[..., :1]).astype(float)
    values = np.dstack([np.nan_to_num(points) / abs(scale), residuals]).reshape(frames, -1)
    values = np.hstack([values, np.full((frames, 2 * samples), 7)])
    data = packed(values if scale < 0 else values.round().astype(int))
    data += bytes(-len(data) % 512)
    path.write_bytes(header.ljust(512, b"\0") + section.ljust(1024, b"\0") + data)


def write_trc(path, markers, rate):
    write_c3d(path.with_suffix(".c3d"), markers, rate)
    data = TRCData()
    data.import_from(path.with_suffix(".c3d"))
    data.save(path)


def write_openpose(folder, frames, key="pose_keypoints_2d"):
    """`frames` holds each frame's people, as keypoints x numbers."""
    folder.mkdir(parents=True)
    for number, people in enumerate(frames):
        listed = [{"person_id": [-1], key: np.ravel(person).tolist()} for person in people]
        text = json.dumps({"version": 1.3, "people": listed})
        (folder / f"take_2_{number:012}_keypoints.json").write_text(text)


def coco_results(frames, picture="{}.jpg", tracked=False):
    """As AlphaPose writes them. `frames` holds each frame's people by their identities."""
    return [
        {
            "image_id": picture.format(number) if picture else number,
            "category_id": 1,
            "keypoints": np.ravel(person).tolist(),
            "score": 2.9,
            "idx": identity if tracked else [0.0],
        }
        for number, people in enumerate(frames)
        for identity, person in people.items()
    ]
