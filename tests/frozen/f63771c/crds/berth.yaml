# Cluster-scoped, with a spec that is a map, a required status, and fields that the faces rename.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: berths.harbour.example.com
spec:
  group: harbour.example.com
  scope: Cluster
  names: {kind: Berth, plural: berths}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [status]
          properties:
            id: {type: string}
            yaml: {type: string}
            spec: {type: object, additionalProperties: {type: string}}
            status: {type: string, enum: [Free, Taken]}
