# Valid objects that use the fields which people commonly write.
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop, labels: {app.kubernetes.io/name: shop}, annotations: {example.com/owner: tea}}
spec:
  replicas: 2
  minReadySeconds: 5
  progressDeadlineSeconds: 300
  revisionHistoryLimit: 3
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop, tier: web}}
    spec:
      serviceAccountName: shop
      initContainers:
        - {name: migrate, image: "shop:1", command: [migrate], volumeMounts: [{name: data, mountPath: /data}]}
      containers:
        - name: web
          image: shop:1
          imagePullPolicy: IfNotPresent
          ports: [{name: http, containerPort: 8080, protocol: TCP}]
          resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 128Mi}}
          readinessProbe: {httpGet: {path: /ready, port: http, scheme: HTTP}, periodSeconds: 5}
          livenessProbe: {tcpSocket: {port: 8080}, failureThreshold: 3}
          volumeMounts: [{name: settings, mountPath: /etc/shop, subPath: shop.toml, readOnly: true}]
      volumes:
        - {name: data, emptyDir: {sizeLimit: 1Gi}}
        - {name: settings, configMap: {name: shop, defaultMode: 420, items: [{key: toml, path: shop.toml}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: settings}
spec:
  restartPolicy: Never
  serviceAccountName: shop
  containers:
    - name: main
      image: shop:1
      env:
        - {name: MODE, value: quick}
        - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
        - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
        - {name: TOKEN, valueFrom: {secretKeyRef: {name: shop, key: token}}}
      envFrom: [{configMapRef: {name: shop}, prefix: SHOP_}]
      lifecycle: {preStop: {exec: {command: [drain]}}}
      securityContext: {allowPrivilegeEscalation: false, runAsUser: 1000, capabilities: {drop: [ALL]}}
  securityContext: {fsGroup: 2000, fsGroupChangePolicy: OnRootMismatch, seccompProfile: {type: RuntimeDefault}}
  volumes:
    - {name: host, hostPath: {path: /var/log, type: Directory}}
    - {name: claim, persistentVolumeClaim: {claimName: shop}}
    - name: token
      projected:
        sources:
          - serviceAccountToken: {path: token, expirationSeconds: 3600}
          - downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: placed}
spec:
  containers: [{name: main, image: "shop:1"}]
  nodeSelector: {kubernetes.io/os: linux}
  tolerations: [{key: spot, operator: Equal, value: "true", effect: NoExecute, tolerationSeconds: 60}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [north]}]}]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 50, podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: shop}}}}
  topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}]
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.1], searches: [example.com], options: [{name: ndots, value: "2"}]}
  hostAliases: [{ip: 192.0.2.2, hostnames: [till.example.com]}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: stock}
spec:
  serviceName: stock
  podManagementPolicy: Parallel
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
  selector: {matchExpressions: [{key: app, operator: In, values: [stock]}]}
  template:
    metadata: {labels: {app: stock}}
    spec: {containers: [{name: db, image: "db:1", volumeMounts: [{name: data, mountPath: /data}]}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      containers:
        - {name: agent, image: "agent:1", ports: [{containerPort: 9100, hostPort: 9100}], securityContext: {privileged: true}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "*/15 8-18 * * MON"
  concurrencyPolicy: Forbid
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 2
      template: {spec: {restartPolicy: OnFailure, containers: [{name: report, image: "shop:1"}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: import}
spec:
  completionMode: Indexed
  completions: 3
  parallelism: 2
  ttlSecondsAfterFinished: 60
  template: {spec: {restartPolicy: Never, containers: [{name: import, image: "shop:1"}]}}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  sessionAffinity: ClientIP
  loadBalancerSourceRanges: [192.0.2.0/24]
  selector: {app: shop}
  ports: [{name: http, port: 80, targetPort: http}, {name: dns, port: 53, protocol: UDP, appProtocol: dns}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec:
  ingressClassName: public
  tls: [{hosts: ["*.example.com"], secretName: shop}]
  rules:
    - host: shop.example.com
      http: {paths: [{path: /till, pathType: Prefix, backend: {service: {name: shop, port: {name: http}}}}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: shop}
spec:
  podSelector: {matchLabels: {app: shop}}
  policyTypes: [Ingress, Egress]
  ingress: [{from: [{namespaceSelector: {matchLabels: {team: tea}}}], ports: [{protocol: TCP, port: 8080, endPort: 8090}]}]
  egress: [{to: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.8/29]}}]}]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: shop}, data: {toml: "a = 1"}, binaryData: {logo.png: AAEC}}
---
{apiVersion: v1, kind: Secret, metadata: {name: shop}, type: kubernetes.io/tls, data: {tls.crt: "AAEC\nAAEC"}, stringData: {tls.key: key}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {team: tea}, finalizers: [example.com/keep]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shop}
spec: {accessModes: [ReadWriteOnce], storageClassName: quick, volumeMode: Filesystem, resources: {requests: {storage: 5Gi}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: shop}
spec: {accessModes: [ReadWriteMany], capacity: {storage: 5Gi}, persistentVolumeReclaimPolicy: Retain, nfs: {server: 192.0.2.3, path: /shop}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: quick}, provisioner: disk.example.com, reclaimPolicy: Delete, volumeBindingMode: Immediate}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: shop}, spec: {hard: {pods: "10", requests.cpu: "4"}}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: shop}, spec: {limits: [{type: Container, default: {memory: 256Mi}, max: {memory: 1Gi}}]}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "shop:reader"}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}, {nonResourceURLs: [/metrics], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: shop}
roleRef: {kind: ClusterRole, name: "shop:reader"}
subjects: [{kind: ServiceAccount, name: shop}, {kind: Group, name: tea, apiGroup: rbac.authorization.k8s.io}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  minReplicas: 2
  maxReplicas: 9
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
  behavior: {scaleDown: {stabilizationWindowSeconds: 60, policies: [{type: Pods, value: 1, periodSeconds: 30}]}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: shop}, spec: {minAvailable: 50%, selector: {matchLabels: {app: shop}}}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: shop}, value: 1000, preemptionPolicy: Never}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: shop}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig: {service: {namespace: shop, name: hooks, path: /check, port: 443}}
    rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [kettles], scope: Namespaced}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kettles.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kettle, plural: kettles, shortNames: [kt]}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns: [{name: Litres, type: number, jsonPath: .spec.litres}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [litres]
              properties:
                litres: {type: number, default: 1, maximum: 3}
                brand: {type: string, pattern: "^[a-z]+$", maxLength: 20, x-kubernetes-validations: [{rule: "self != 'x'"}]}
                cups:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}}}
