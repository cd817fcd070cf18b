apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: hoods.kitchen.example.com}
spec:
  group: kitchen.example.com
  scope: Cluster
  names: {kind: Hood, plural: hoods}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                overrun: {type: object, properties: {minutes: {type: integer}}}
