# Two versions that share their types, with every sort of field and rule.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ferries.harbour.example.com
spec:
  group: harbour.example.com
  scope: Namespaced
  names: {kind: Ferry, plural: ferries}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.decks, statusReplicasPath: .status.decks}
      schema:
        openAPIV3Schema:
          description: Carries cars across the fjörd.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [captain, route]
              x-kubernetes-validations:
                - {rule: self.route == oldSelf.route, message: the route is fixed}
                - {rule: "!has(self.crossingTime) || self.crossingTime < duration('12h')", message: too slow}
              properties:
                captain:
                  type: object
                  required: [licence, mate]
                  properties:
                    licence: {type: string}
                    mate: {type: string, nullable: true}
                route: &route
                  description: Where it sails.
                  type: object
                  required: [from]
                  properties:
                    from: {type: string, pattern: '^[A-Z]'}
                    via: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                cabins:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      beds: {type: integer, minimum: 1}
                cargo:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    cars: {type: integer}
                crossingTime: {type: string, format: duration}
                decks: {type: integer, format: int32, default: 2, maximum: 9}
                draught: {type: number, default: 4.5}
                fares: {type: object, additionalProperties: {type: object, properties: {euros: {type: number}}}}
                flag: {type: string, nullable: true}
                fuel: {x-kubernetes-int-or-string: true, pattern: '^[0-9.]+([KMGTPE]i|[numkMGTPE])?$'}
                gate: {x-kubernetes-int-or-string: true}
                launchedAt: {type: string, format: date-time}
                log: {x-kubernetes-preserve-unknown-fields: true}
                motto: {type: string, nullable: true}
                nightly: {type: boolean, default: false}
                permit:
                  type: object
                  x-kubernetes-embedded-resource: true
                  properties:
                    data: {type: string}
                radio: {type: string, format: ipv4}
                type: &type {type: string, enum: [Car, high-speed], default: Car}
                env:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      value: {type: string}
                tolerations:
                  type: array
                  items:
                    type: object
                    properties:
                      effect: {type: string}
                      key: {type: string}
                      operator: {type: string}
                      tolerationSeconds: {type: integer, format: int64}
                      value: {type: string}
            status:
              type: object
              properties:
                decks: {type: integer}
                conditions:
                  type: array
                  items:
                    type: object
                    required: [lastTransitionTime, message, reason, status, type]
                    properties:
                      lastTransitionTime: {type: string, format: date-time}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      reason: {type: string}
                      status: {type: string}
                      type: {type: string}
    - name: v1beta1
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                route: *route
                type: *type
