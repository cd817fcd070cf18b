apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: stoves.kitchen.example.com}
spec:
  group: kitchen.example.com
  scope: Namespaced
  names: {kind: Stove, plural: stoves, singular: stove, shortNames: [st], categories: [kitchen]}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [brand]
              properties:
                brand: {type: string}
                heat: {type: integer, format: int32, maximum: 9, default: 3}
                cover: {type: string, enum: [open, shut]}
                oven:
                  type: object
                  properties:
                    cover: {type: object, properties: {glass: {type: boolean}}}
                burners:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    description: GasRing is one place to put a pot.
                    type: object
                    required: [name]
                    properties: {name: {type: string}, width: {type: integer}}
                fuel:
                  type: object
                  oneOf: [{required: [gas]}, {required: [volts]}]
                  properties: {gas: {type: string}, volts: {type: integer}}
                timer: {type: object, properties: {minutes: {type: integer}}}
                hostAliases:
                  type: array
                  items:
                    type: object
                    required: [ip]
                    properties: {ip: {type: string}, hostnames: {type: array, items: {type: string}}}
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
                      zone: {type: string}
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required: [status, type]
                    properties:
                      lastTransitionTime: {type: string, format: date-time}
                      status: {type: string}
                      type: {type: string}
