apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kubernetesimagepullers.che.eclipse.org
spec:
  group: che.eclipse.org
  names:
    kind: KubernetesImagePuller
    listKind: KubernetesImagePullerList
    plural: kubernetesimagepullers
    singular: kubernetesimagepuller
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: Keeps a set of container images pulled on the cluster's nodes, so that pods start sooner.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The images to keep, and the workloads that pull them.
              type: object
              properties:
                cachingCPULimit:
                  description: The CPU limit of each container that holds an image.
                  type: string
                cachingCPURequest:
                  description: The CPU request of each container that holds an image.
                  type: string
                cachingIntervalHours:
                  description: Hours between checks on the DaemonSet's health.
                  type: string
                cachingMemoryLimit:
                  description: The memory limit of each container that holds an image.
                  type: string
                cachingMemoryRequest:
                  description: The memory request of each container that holds an image.
                  type: string
                configMapName:
                  description: The name of the ConfigMap that stores the puller's settings.
                  type: string
                daemonsetName:
                  description: The name of the DaemonSet that pulls the images.
                  type: string
                deploymentName:
                  description: The name of the Deployment that manages the DaemonSet.
                  type: string
                images:
                  description: The images to pull, as `name=image` pairs separated by semicolons.
                  type: string
                nodeSelector:
                  description: Labels that a node must have to get the images, as a JSON object.
                  type: string
            status:
              description: What the operator reports. It has no fixed fields.
              type: object
              x-kubernetes-preserve-unknown-fields: true
