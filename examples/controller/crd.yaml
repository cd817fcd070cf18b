# The few fields of cert-manager's Certificate (https://cert-manager.io) that the controller uses.
# It compiles against the CRD of a cert-manager release too, which is the one to install and keep.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: certificates.cert-manager.io
spec:
  group: cert-manager.io
  scope: Namespaced
  names: {kind: Certificate, plural: certificates}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                dnsNames: {type: array, items: {type: string}}
            status:
              type: object
              properties:
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [status, type]
                    properties:
                      lastTransitionTime: {type: string, format: date-time}
                      observedGeneration: {type: integer}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      type: {type: string}
