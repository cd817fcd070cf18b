# A made-up built-in kind, as an API server would publish it, with a type that holds itself.
openapi: 3.0.0
paths:
  /api/v1/buoys:
    post:
      x-kubernetes-group-version-kind: {group: "", version: v1, kind: Buoy}
components:
  schemas:
    io.k8s.api.core.v1.Buoy:
      type: object
      x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Buoy}]
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        chain: {$ref: "#/components/schemas/io.k8s.api.core.v1.Link"}
    io.k8s.api.core.v1.Link:
      type: object
      required: [length]
      properties:
        colour: {type: string, enum: [Green, Red]}
        length: {type: integer, format: int32, default: 0}
        next: {$ref: "#/components/schemas/io.k8s.api.core.v1.Link"}
        weight: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.api.resource.Quantity"}
