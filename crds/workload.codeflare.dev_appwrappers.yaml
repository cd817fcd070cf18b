apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: appwrappers.workload.codeflare.dev
spec:
  group: workload.codeflare.dev
  names:
    kind: AppWrapper
    listKind: AppWrapperList
    plural: appwrappers
    singular: appwrapper
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: A group of Kubernetes objects that is queued, and then dispatched as one workload.
          type: object
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The wrapped objects and how to queue them.
              type: object
              required:
                - resources
              properties:
                priority:
                  description: The workload's rank in the queue. Higher goes first.
                  type: integer
                  format: int32
                priorityslope:
                  description: How fast the priority rises while the workload waits.
                  type: number
                  format: float
                resources:
                  description: The objects to create on dispatch.
                  type: object
                  properties:
                    GenericItems:
                      description: One entry for each wrapped object.
                      type: array
                      items:
                        description: A wrapped object and what it needs from the cluster.
                        type: object
                        properties:
                          allocated:
                            description: How many replicas have been given capacity.
                            type: integer
                            format: int32
                          completionstatus:
                            description: Condition types, separated by commas, any of which marks the object as finished.
                            type: string
                          custompodresources:
                            description: What the object's pods need, for kinds where the dispatcher cannot work it out.
                            type: array
                            items:
                              description: The needs of one set of identical pods.
                              type: object
                              required:
                                - replicas
                                - requests
                              properties:
                                limits:
                                  description: The most that each pod may use, by resource name.
                                  type: object
                                  additionalProperties:
                                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                    x-kubernetes-int-or-string: true
                                    anyOf:
                                      - type: integer
                                      - type: string
                                replicas:
                                  description: How many pods are in the set.
                                  type: integer
                                requests:
                                  description: What each pod reserves, by resource name.
                                  type: object
                                  additionalProperties:
                                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                    x-kubernetes-int-or-string: true
                                    anyOf:
                                      - type: integer
                                      - type: string
                          generictemplate:
                            description: The manifest of the object to create, of any kind.
                            type: object
                            x-kubernetes-embedded-resource: true
                            x-kubernetes-preserve-unknown-fields: true
                          minavailable:
                            description: The fewest replicas that the object can work with.
                            type: integer
                            format: int32
                          priority:
                            description: This item's rank among the wrapped objects.
                            type: integer
                            format: int32
                          priorityslope:
                            description: How fast this item's priority rises while it waits.
                            type: number
                            format: float
                          replicas:
                            description: How many replicas are wanted.
                            type: integer
                            format: int32
                schedulingSpec:
                  description: Rules for placing, timing and requeuing the workload.
                  type: object
                  properties:
                    dispatchDuration:
                      description: Bounds on how long the workload runs once it is dispatched.
                      type: object
                      properties:
                        expected:
                          description: How long the run is likely to take, in seconds.
                          type: integer
                        limit:
                          description: The longest that the run may take, in seconds.
                          type: integer
                        overrun:
                          description: Whether the run may carry on past the limit.
                          type: boolean
                    minAvailable:
                      description: The fewest pods that must be running for the workload to count as healthy.
                      type: integer
                    nodeSelector:
                      description: Labels that a node must have to run the workload's pods.
                      type: object
                      additionalProperties:
                        type: string
                    requeuing:
                      description: When a workload with too few running pods goes back in the queue.
                      type: object
                      properties:
                        growthType:
                          description: 'How the wait grows after each requeuing: `exponential`, `linear` or `none`.'
                          type: string
                          default: exponential
                        initialTimeInSeconds:
                          description: The first wait, from which later waits are worked out.
                          type: integer
                        maxNumRequeuings:
                          description: How many requeuings are allowed before the workload is stopped. Zero sets no limit.
                          type: integer
                          default: 0
                        maxTimeInSeconds:
                          description: A cap on the wait as it grows. Zero sets no cap.
                          type: integer
                          default: 0
                        numRequeuings:
                          description: How many requeuings there have been so far.
                          type: integer
                          default: 0
                        timeInSeconds:
                          description: How long pods get to start before the workload is requeued.
                          type: integer
                          default: 300
                selector:
                  description: Picks out the pods that belong to the workload.
                  type: object
                  x-kubernetes-map-type: atomic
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
                service:
                  description: A Service in front of the workload.
                  type: object
                  required:
                    - spec
                  properties:
                    spec:
                      description: The Service's settings.
                      type: object
                      properties:
                        allocateLoadBalancerNodePorts:
                          type: boolean
                        clusterIP:
                          type: string
                        clusterIPs:
                          type: array
                          x-kubernetes-list-type: atomic
                          items:
                            type: string
                        externalIPs:
                          type: array
                          items:
                            type: string
                        externalName:
                          type: string
                        externalTrafficPolicy:
                          type: string
                        healthCheckNodePort:
                          type: integer
                          format: int32
                        internalTrafficPolicy:
                          type: string
                        ipFamilies:
                          type: array
                          x-kubernetes-list-type: atomic
                          items:
                            type: string
                        ipFamilyPolicy:
                          type: string
                        loadBalancerClass:
                          type: string
                        loadBalancerIP:
                          type: string
                        loadBalancerSourceRanges:
                          type: array
                          items:
                            type: string
                        ports:
                          type: array
                          x-kubernetes-list-map-keys:
                            - port
                            - protocol
                          x-kubernetes-list-type: map
                          items:
                            type: object
                            required:
                              - port
                            properties:
                              appProtocol:
                                type: string
                              name:
                                type: string
                              nodePort:
                                type: integer
                                format: int32
                              port:
                                type: integer
                                format: int32
                              protocol:
                                type: string
                                default: TCP
                              targetPort:
                                x-kubernetes-int-or-string: true
                                anyOf:
                                  - type: integer
                                  - type: string
                        publishNotReadyAddresses:
                          type: boolean
                        selector:
                          type: object
                          x-kubernetes-map-type: atomic
                          additionalProperties:
                            type: string
                        sessionAffinity:
                          type: string
                        sessionAffinityConfig:
                          type: object
                          properties:
                            clientIP:
                              type: object
                              properties:
                                timeoutSeconds:
                                  type: integer
                                  format: int32
                        type:
                          type: string
            status:
              description: What the dispatcher last saw of the workload.
              type: object
              properties:
                Succeeded:
                  description: How many pods have finished without error.
                  type: integer
                  format: int32
                canrun:
                  description: Whether the workload has been cleared to run.
                  type: boolean
                conditions:
                  description: The stages that the workload has passed through.
                  type: array
                  items:
                    description: One stage in the workload's life.
                    type: object
                    required:
                      - status
                      - type
                    properties:
                      lastTransitionMicroTime:
                        description: When `status` last changed.
                        type: string
                        format: date-time
                      lastUpdateMicroTime:
                        description: When this entry was last written.
                        type: string
                        format: date-time
                      message:
                        description: The cause of the last change, for people to read.
                        type: string
                      reason:
                        description: The cause of the last change, as a short code.
                        type: string
                      status:
                        description: 'Whether the condition holds: `True`, `False` or `Unknown`.'
                        type: string
                      type:
                        description: The name of the stage.
                        type: string
                controllerfirstdispatchtimestamp:
                  description: When the workload was first dispatched.
                  type: string
                  format: date-time
                controllerfirsttimestamp:
                  description: When the dispatcher first noticed the workload.
                  type: string
                  format: date-time
                failed:
                  description: How many pods have ended in an error.
                  type: integer
                  format: int32
                filterignore:
                  description: Tells the dispatcher that this update needs no reaction.
                  type: boolean
                isdispatched:
                  description: Whether the workload has been sent to a cluster.
                  type: boolean
                local:
                  description: Marks an update that the dispatcher made to its own copy.
                  type: boolean
                message:
                  description: A note on the current state, for people to read.
                  type: string
                numberOfRequeueings:
                  description: How often the workload has gone back in the queue.
                  type: integer
                pending:
                  description: How many pods have yet to start.
                  type: integer
                  format: int32
                pendingpodconditions:
                  description: Why each pod that has yet to start is waiting.
                  type: array
                  items:
                    description: One waiting pod.
                    type: object
                    properties:
                      conditions:
                        description: The conditions that the pod reports.
                        type: array
                        items:
                          type: object
                          required:
                            - status
                            - type
                          properties:
                            lastProbeTime:
                              type: string
                              format: date-time
                            lastTransitionTime:
                              type: string
                              format: date-time
                            message:
                              type: string
                            reason:
                              type: string
                            status:
                              type: string
                            type:
                              type: string
                      podname:
                        description: The pod's name.
                        type: string
                queuejobstate:
                  description: Where the workload stands in the queue, such as `Queueing` or `Dispatched`.
                  type: string
                requeueingTimeInSeconds:
                  description: The current wait before the next requeuing.
                  type: integer
                running:
                  description: How many pods are running.
                  type: integer
                  format: int32
                sender:
                  description: The part of the dispatcher that wrote this status.
                  type: string
                state:
                  description: The overall state, such as `Pending`, `Running` or `Failed`.
                  type: string
                systempriority:
                  description: The priority in effect, with the time spent waiting counted in.
                  type: number
                  format: float
                template:
                  description: The fewest pods that the workload needs in order to run.
                  type: integer
                  format: int32
                totalcpu:
                  description: The CPU that all the pods use together.
                  type: integer
                  format: int32
                totalgpu:
                  description: The GPUs that all the pods use together.
                  type: integer
                  format: int32
                totalmemory:
                  description: The memory that all the pods use together.
                  type: integer
                  format: int32
