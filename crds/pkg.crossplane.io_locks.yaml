apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: locks.pkg.crossplane.io
spec:
  group: pkg.crossplane.io
  names:
    kind: Lock
    listKind: LockList
    plural: locks
    singular: lock
  scope: Cluster
  versions:
    - name: v1alpha1
      served: true
      storage: false
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: Crossplane's record of the installed packages and what each depends on.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            packages:
              description: Every installed package.
              type: array
              items:
                description: One installed package.
                type: object
                required:
                  - dependencies
                  - name
                  - source
                  - type
                  - version
                properties:
                  dependencies:
                    description: The packages that this one needs.
                    type: array
                    items:
                      description: A package that another one needs.
                      type: object
                      required:
                        - constraints
                        - package
                        - type
                      properties:
                        constraints:
                          description: The versions that will do, as a semantic version range.
                          type: string
                        package:
                          description: The needed package's OCI image, with no tag or digest.
                          type: string
                        type:
                          description: 'What the needed package is: `Configuration` or `Provider`.'
                          type: string
                  name:
                    description: The name of the package revision that added this entry.
                    type: string
                  source:
                    description: The package's OCI image, with no tag or digest.
                    type: string
                  type:
                    description: 'What the package is: `Configuration` or `Provider`.'
                    type: string
                  version:
                    description: The installed tag or digest.
                    type: string
    - name: v1beta1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: Crossplane's record of the installed packages and what each depends on.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            packages:
              description: Every installed package.
              type: array
              items:
                description: One installed package.
                type: object
                required:
                  - dependencies
                  - name
                  - source
                  - type
                  - version
                properties:
                  dependencies:
                    description: The packages that this one needs.
                    type: array
                    items:
                      description: A package that another one needs.
                      type: object
                      required:
                        - constraints
                        - package
                        - type
                      properties:
                        constraints:
                          description: The versions that will do, as a semantic version range.
                          type: string
                        package:
                          description: The needed package's OCI image, with no tag or digest.
                          type: string
                        type:
                          description: 'What the needed package is: `Configuration` or `Provider`.'
                          type: string
                  name:
                    description: The name of the package revision that added this entry.
                    type: string
                  source:
                    description: The package's OCI image, with no tag or digest.
                    type: string
                  type:
                    description: 'What the package is: `Configuration` or `Provider`.'
                    type: string
                  version:
                    description: The installed tag or digest.
                    type: string
