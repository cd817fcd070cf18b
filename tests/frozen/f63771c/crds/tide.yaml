# The old form of a CRD, whose objects keep every field.
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: tides.sea.example.com
spec:
  group: sea.example.com
  version: v1alpha1
  names: {kind: Tide, plural: tides}
  validation:
    openAPIV3Schema:
      properties:
        spec:
          properties:
            metres: {type: number}
