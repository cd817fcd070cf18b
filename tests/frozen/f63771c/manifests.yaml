# What main.tf renders.
apiVersion: harbour.example.com/v1
kind: Ferry
metadata: {name: skua, namespace: north}
spec:
  captain: {licence: a/1, mate: null}
  route: {from: Bergen}
  cargo: {cars: 3, liveStock: true}
  crossingTime: 90m
  gate: 4
  tolerations: [{key: storm, tolerationSeconds: 60}]
---
apiVersion: sea.example.com/v1alpha1
kind: Tide
metadata: {name: spring, namespace: north}
spec: {metres: 2.5}
moonPhase: full
