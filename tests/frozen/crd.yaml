apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: routers.net.example.com
spec:
  group: net.example.com
  scope: Namespaced
  names: {kind: Router, plural: routers}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [address]
              properties:
                address: {type: string}
                hops: {type: integer, format: int32, default: 8, maximum: 64}
                mode: {type: string, enum: [Bridge, nat]}
                port: {x-kubernetes-int-or-string: true}
                since: {type: string, format: date-time}
                uplink: {type: object, properties: {proxyURL: {type: string}, proxyUrl: {type: string}}}
