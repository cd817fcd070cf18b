# A few fields of Service, in the form of `kubectl get --raw /openapi/v3/api/v1`. An installer of your
# own would keep that whole document, and choose from it with `Generator::kind`.
openapi: 3.0.0
paths:
  /api/v1/namespaces/{namespace}/services:
    post:
      x-kubernetes-group-version-kind: &id {group: "", version: v1, kind: Service}
components:
  schemas:
    io.k8s.api.core.v1.Service:
      type: object
      x-kubernetes-group-version-kind: [*id]
      properties:
        spec: {$ref: "#/components/schemas/io.k8s.api.core.v1.ServiceSpec"}
    io.k8s.api.core.v1.ServiceSpec:
      type: object
      properties:
        ports:
          type: array
          items: {$ref: "#/components/schemas/io.k8s.api.core.v1.ServicePort"}
        type: {type: string, enum: [ClusterIP, ExternalName, LoadBalancer, NodePort]}
    io.k8s.api.core.v1.ServicePort:
      type: object
      required: [port]
      properties:
        port: {type: integer, format: int32}
        protocol: {type: string, enum: [SCTP, TCP, UDP], default: TCP}
