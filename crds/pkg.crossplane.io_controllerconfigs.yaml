apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: controllerconfigs.pkg.crossplane.io
spec:
  group: pkg.crossplane.io
  names:
    kind: ControllerConfig
    listKind: ControllerConfigList
    plural: controllerconfigs
    singular: controllerconfig
  scope: Cluster
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: Overrides for the Deployment that runs a Crossplane provider.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The settings to override. Those left out keep the package manager's values.
              type: object
              properties:
                affinity:
                  description: Which nodes and pods the provider should run near, or away from.
                  type: object
                  properties:
                    nodeAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          items:
                            type: object
                            required:
                              - preference
                              - weight
                            properties:
                              preference:
                                type: object
                                properties:
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          items:
                                            type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: object
                          required:
                            - nodeSelectorTerms
                          properties:
                            nodeSelectorTerms:
                              type: array
                              items:
                                type: object
                                properties:
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          items:
                                            type: string
                    podAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          items:
                            type: object
                            required:
                              - podAffinityTerm
                              - weight
                            properties:
                              podAffinityTerm:
                                type: object
                                required:
                                  - topologyKey
                                properties:
                                  labelSelector:
                                    type: object
                                    properties:
                                      matchExpressions:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaceSelector:
                                    type: object
                                    properties:
                                      matchExpressions:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          items:
                            type: object
                            required:
                              - topologyKey
                            properties:
                              labelSelector:
                                type: object
                                properties:
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaceSelector:
                                type: object
                                properties:
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                items:
                                  type: string
                              topologyKey:
                                type: string
                    podAntiAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          items:
                            type: object
                            required:
                              - podAffinityTerm
                              - weight
                            properties:
                              podAffinityTerm:
                                type: object
                                required:
                                  - topologyKey
                                properties:
                                  labelSelector:
                                    type: object
                                    properties:
                                      matchExpressions:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaceSelector:
                                    type: object
                                    properties:
                                      matchExpressions:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          items:
                            type: object
                            required:
                              - topologyKey
                            properties:
                              labelSelector:
                                type: object
                                properties:
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaceSelector:
                                type: object
                                properties:
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                items:
                                  type: string
                              topologyKey:
                                type: string
                args:
                  description: Command-line arguments for the provider.
                  type: array
                  items:
                    type: string
                env:
                  description: Environment variables for the provider's container.
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                      value:
                        type: string
                      valueFrom:
                        type: object
                        properties:
                          configMapKeyRef:
                            type: object
                            required:
                              - key
                            properties:
                              key:
                                type: string
                              name:
                                type: string
                              optional:
                                type: boolean
                          fieldRef:
                            type: object
                            required:
                              - fieldPath
                            properties:
                              apiVersion:
                                type: string
                              fieldPath:
                                type: string
                          resourceFieldRef:
                            type: object
                            required:
                              - resource
                            properties:
                              containerName:
                                type: string
                              divisor:
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                                anyOf:
                                  - type: integer
                                  - type: string
                              resource:
                                type: string
                          secretKeyRef:
                            type: object
                            required:
                              - key
                            properties:
                              key:
                                type: string
                              name:
                                type: string
                              optional:
                                type: boolean
                envFrom:
                  description: ConfigMaps and Secrets whose keys become environment variables.
                  type: array
                  items:
                    type: object
                    properties:
                      configMapRef:
                        type: object
                        properties:
                          name:
                            type: string
                          optional:
                            type: boolean
                      prefix:
                        type: string
                      secretRef:
                        type: object
                        properties:
                          name:
                            type: string
                          optional:
                            type: boolean
                image:
                  description: A container image to run instead of the one that the package names.
                  type: string
                imagePullPolicy:
                  description: 'When the image is pulled: `Always`, `IfNotPresent` or `Never`.'
                  type: string
                imagePullSecrets:
                  description: Secrets that hold credentials for the image's registry.
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                metadata:
                  description: Labels and annotations for the provider's pods.
                  type: object
                  properties:
                    annotations:
                      description: Annotations to put on each pod.
                      type: object
                      additionalProperties:
                        type: string
                    labels:
                      description: Labels to put on each pod.
                      type: object
                      additionalProperties:
                        type: string
                nodeName:
                  description: Pins the pods to this node, without asking the scheduler.
                  type: string
                nodeSelector:
                  description: Labels that a node must have to run the provider.
                  type: object
                  additionalProperties:
                    type: string
                podSecurityContext:
                  description: Security settings for the whole pod.
                  type: object
                  properties:
                    fsGroup:
                      type: integer
                      format: int64
                    fsGroupChangePolicy:
                      type: string
                    runAsGroup:
                      type: integer
                      format: int64
                    runAsNonRoot:
                      type: boolean
                    runAsUser:
                      type: integer
                      format: int64
                    seLinuxOptions:
                      type: object
                      properties:
                        level:
                          type: string
                        role:
                          type: string
                        type:
                          type: string
                        user:
                          type: string
                    seccompProfile:
                      type: object
                      required:
                        - type
                      properties:
                        localhostProfile:
                          type: string
                        type:
                          type: string
                    supplementalGroups:
                      type: array
                      items:
                        type: integer
                        format: int64
                    sysctls:
                      type: array
                      items:
                        type: object
                        required:
                          - name
                          - value
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                    windowsOptions:
                      type: object
                      properties:
                        gmsaCredentialSpec:
                          type: string
                        gmsaCredentialSpecName:
                          type: string
                        runAsUserName:
                          type: string
                ports:
                  description: Ports that the provider's container listens on.
                  type: array
                  items:
                    type: object
                    required:
                      - containerPort
                    properties:
                      containerPort:
                        type: integer
                        format: int32
                      hostIP:
                        type: string
                      hostPort:
                        type: integer
                        format: int32
                      name:
                        type: string
                      protocol:
                        type: string
                        default: TCP
                priorityClassName:
                  description: The PriorityClass of the pods.
                  type: string
                replicas:
                  description: How many pods to run.
                  type: integer
                  format: int32
                resources:
                  description: CPU, memory and other resources for the provider's container.
                  type: object
                  properties:
                    limits:
                      type: object
                      additionalProperties:
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                        anyOf:
                          - type: integer
                          - type: string
                    requests:
                      type: object
                      additionalProperties:
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                        anyOf:
                          - type: integer
                          - type: string
                runtimeClassName:
                  description: The RuntimeClass that runs the pods.
                  type: string
                securityContext:
                  description: Security settings for the container, which win over the pod's.
                  type: object
                  properties:
                    allowPrivilegeEscalation:
                      type: boolean
                    capabilities:
                      type: object
                      properties:
                        add:
                          type: array
                          items:
                            type: string
                        drop:
                          type: array
                          items:
                            type: string
                    privileged:
                      type: boolean
                    procMount:
                      type: string
                    readOnlyRootFilesystem:
                      type: boolean
                    runAsGroup:
                      type: integer
                      format: int64
                    runAsNonRoot:
                      type: boolean
                    runAsUser:
                      type: integer
                      format: int64
                    seLinuxOptions:
                      type: object
                      properties:
                        level:
                          type: string
                        role:
                          type: string
                        type:
                          type: string
                        user:
                          type: string
                    seccompProfile:
                      type: object
                      required:
                        - type
                      properties:
                        localhostProfile:
                          type: string
                        type:
                          type: string
                    windowsOptions:
                      type: object
                      properties:
                        gmsaCredentialSpec:
                          type: string
                        gmsaCredentialSpecName:
                          type: string
                        runAsUserName:
                          type: string
                serviceAccountName:
                  description: The ServiceAccount that the pods run as.
                  type: string
                tolerations:
                  description: Node taints that the pods put up with.
                  type: array
                  items:
                    type: object
                    properties:
                      effect:
                        type: string
                      key:
                        type: string
                      operator:
                        type: string
                      tolerationSeconds:
                        type: integer
                        format: int64
                      value:
                        type: string
