apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: schedulingspecs.workload.codeflare.dev
spec:
  group: workload.codeflare.dev
  names:
    kind: SchedulingSpec
    listKind: SchedulingSpecList
    plural: schedulingspecs
    singular: schedulingspec
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: Scheduling rules for a queued workload, kept as an object of their own.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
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
