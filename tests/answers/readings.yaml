# What kube-apiserver 1.34 says to each field of `tests/fixtures/readings/crd.yaml`. It stores an
# accepted value unchanged. `cargo xtask e2e validate` asks it again.
anyKeys:
  accepted: [{a: 1}, {a: null}, {a: [1]}, {a: {}}]
  refused: [{a: {b: 1}}]
anyOtherKeys:
  accepted: [{a: 1, b: x}]
  refused: [{b: {c: 1}}]
noKeys:
  accepted: [{}]
  refused: [{a: 1}]
openMap:
  accepted: [{k: {a: 1}}]
  refused: [{k: {b: 1}}]
openList:
  accepted: [[[{a: 1, b: {c: 2}}]]]
  refused: [[[{a: x}]]]
untyped:
  accepted: [1, [1], {a: 1, b: 2}]
  refused: [{a: x}]
nullDefault:
  accepted: [{a: 1}]
  refused: [{}]
embedded:
  accepted:
    - {apiVersion: v1, kind: A, metadata: {name: a, labels: {b: c}, finalizers: [a.b/c]}}
    - {apiVersion: v1, kind: "\u212aettle"}
    - {apiVersion: v1, kind: "\u0130ce"}
  refused:
    - {apiVersion: v1, kind: "\u00c9"}
    - {apiVersion: v1, kind: A, b: 1}
dashedTime:
  accepted: ["2031-03-04T05:06:07Z"]
  refused: ["2030-03-04T05:06:07Z", "2031"]
undashedTime:
  accepted: ["2031-03-04T05:06:07Z"]
  refused: ["2030-03-04T05:06:07Z", "2031"]
nearlyQuantity:
  accepted: [5, 5K]
  refused: [5Ki]
duration:
  accepted:
    - 9223372036854775807ns
    - -9223372036854775808ns
    - 2562047h47m16.854775808s
    - 3 days
    - "1\u03bcs"
    - "1\u00b5s"
    - "1 \u00b5s"
    - "1\fs"
    - 1.s
    - 1.5.5s
    - "0"
  refused:
    - 9223372036854775808ns
    - -9223372036854775809ns
    - 1h 99999999999999999999x
    - "1\vs"
    - "1 \u039cs"
    - .s
    - ""
    - "1"
