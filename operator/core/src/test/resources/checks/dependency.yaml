- name: two callers of one pod are one finding
  others:
    db: {workload: {spec: {replicas: 1}}}
    api: {container: {args: ["--db=db.shop.svc.cluster.local:80"]}}
  container: {env: [{name: DB_HOST, value: db}]}
  finds: [dependency/single-pod Medium Improvement]
  says: Deployment api (3 replicas; db.shop.svc.cluster.local in an argument) and Deployment web
- name: a word that happens to be a Service's name
  others: {db: {workload: {spec: {replicas: 1}}}}
  container: {env: [{name: CACHE_KIND, value: db}]}
  nearly: dependency/single-pod
  finds: [rollout/single-replica Medium Improvement]

- name: a host in a ConfigMap that is loaded whole
  others: &db {db: {workload: {spec: {replicas: 1}}}}
  container: {envFrom: [{prefix: APP_, configMapRef: {name: settings}}]}
  add: &url [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {DB_URL: "postgres://shop:hunter2@db:80/shop"}}]
  finds: &single [dependency/single-pod Medium Improvement]
  says: db in variable APP_DB_URL from ConfigMap settings
- name: the variable's name makes a key's word a host
  others: *db
  container: {env: [{name: DB_HOST, valueFrom: {configMapKeyRef: {name: settings, key: store}}}]}
  add: &word [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {store: db}}]
  finds: *single
- name: an address is put together from a ConfigMap, the namespace and a Secret
  others: *db
  container:
    envFrom: [{configMapRef: {name: settings}}]
    env:
      - {name: NS, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
      - {name: PW, valueFrom: {secretKeyRef: {name: db, key: password}}}
    args: ["--store", "postgres://shop:$(PW)@$(store).$(NS).svc/shop"]
  add: *word
  finds: *single
  says: db.shop.svc in an argument
- name: a host in a mounted file
  others: *db
  pod: &mounted {volumes: [{name: settings, configMap: {name: settings}}]}
  add: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {app.yaml: "store:\n  password: hunter2\n  host: 'db'\n"}}]
  finds: *single
  says: db in key app.yaml of ConfigMap settings
- name: a comment in a mounted file
  others: *db
  pod: *mounted
  add: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {app.yaml: "kind: db\n# url: http://db:80\n"}}]
  nearly: dependency/single-pod
  finds: &alone [rollout/single-replica Medium Improvement]
- name: a Secret overrides the ConfigMap's variable
  others: *db
  container: {envFrom: [{configMapRef: {name: settings}}], env: [{name: DB_URL, valueFrom: {secretKeyRef: {name: db, key: url}}}]}
  add: *url
  nearly: dependency/single-pod
  finds: *alone
- name: a user name before an unknown host
  others: *db
  container: {env: [{name: DB_URL, value: "postgres://db:$(PASSWORD)@$(HOST)/shop"}]}
  nearly: dependency/single-pod
  finds: *alone

- name: a caller uses the container's port
  others: {orders: {}}
  container: {env: [{name: ORDERS_URL, value: "http://orders:8080/v1"}]}
  finds: [dependency/unknown-port Medium Defect]
- name: a headless Service passes any port
  others: {orders: {service: {clusterIP: None}}}
  container: {env: [{name: ORDERS_URL, value: "http://orders:8080/v1"}]}
  nearly: dependency/unknown-port
- name: the port is a number in a ConfigMap
  others: {orders: {}}
  container: {envFrom: [{configMapRef: {name: settings}}], args: ["--orders-url=http://orders:$(PORT)"]}
  add: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {PORT: 8080}}]
  filesOnly: true
  finds: [dependency/unknown-port Medium Defect]

- name: a Hard call to one pod is a Defect, though no manifest names it
  others: *db
  calls: [{to: db, need: Hard, symptoms: {FAILS_WHEN_DOWN: the probes lost 3 of 9 requests}}]
  finds: [dependency/single-pod High Defect Forced]
  says: Deployment web (without db:80, the probes lost 3 of 9 requests (experiment web-run))
- name: a named pod that proved Soft is only a single replica
  others: *db
  container: {env: [{name: DB_HOST, value: db}]}
  calls: [{to: db, need: Soft}]
  nearly: dependency/single-pod
  finds: [rollout/single-replica Medium Improvement]
- name: a named pod whose need is not known yet stays a suspect
  others: *db
  container: {env: [{name: DB_HOST, value: db}]}
  calls: [{to: db, need: Unknown}]
  finds: *single
- name: a Hard call to three pods
  others: &api {api: {}}
  calls: [{to: api, need: Hard}]
  nearly: dependency/single-pod

- name: believed Soft, and Hard
  calls: [{to: ads, need: Hard, believed: Soft, symptoms: {FAILS_WHEN_DOWN: the probes lost 3 of 9 requests}}]
  finds: &believed [dependency/believed-soft High Defect Forced]
  says: "ads:80 is believed to be Soft, but is Hard: without it, the probes lost 3 of 9 requests"
- name: believed Background, and Hard
  calls: [{to: ads, need: Hard, believed: Background}]
  finds: *believed
- name: a belief that is right, too careful or not tested
  calls: [{to: a, need: Hard, believed: Hard}, {to: b, need: Soft, believed: Hard}, {to: c, need: Unknown, believed: Soft}]
  nearly: dependency/believed-soft

- name: a call that never gave up
  calls: [{to: db, need: Hard, waited: 10s}]
  finds: &endless [dependency/no-timeout Medium Defect Forced]
  says: db:80 waited 10s
- name: many such calls are one finding of bounded length
  calls:
    [{to: a, need: Hard, waited: 10s}, {to: b, need: Soft, waited: 10s}, {to: c, need: Hard, waited: 10s},
     {to: d, need: Hard, waited: 10s}, {to: e, need: Hard, waited: 10s}, {to: f, need: Hard, waited: 10s}]
  finds: *endless
  says: e:80 waited 10s for a reply, and did not give up. The same goes for 1 further call.
- name: a long poll in the background, a timeout, and a wait that was not seen
  calls: [{to: feed, need: Background, waited: 10s}, {to: db, need: Hard, timeout: 9s}, {to: api, need: Hard}]
  nearly: dependency/no-timeout

- name: a timeout beyond that of the call above
  others: *api
  calls: [{to: api, need: Hard, timeout: 1s}, {from: api, to: db, need: Hard, timeout: 3s}]
  finds: &long [dependency/timeout-too-long Medium Defect Forced]
  says: timeout of 3s, but web gives up on it after 1s
- name: callers that were seen to hang up
  calls: [{to: db, need: Hard, timeout: 3s, abandoned: 800ms}]
  finds: *long
  says: hung up after 800ms
- name: two timeouts within the error of measuring
  others: *api
  calls: [{to: api, need: Hard, timeout: 1s}, {from: api, to: db, need: Hard, timeout: 1100ms, abandoned: 1s}]
  nearly: dependency/timeout-too-long
- name: the long call may be on the path of the patient caller
  others: {api: {}, admin: {}}
  calls: [{to: api, need: Hard, timeout: 1s}, {from: admin, to: api, need: Hard, timeout: 5s}, {from: api, to: db, need: Hard, timeout: 3s}]
  nearly: dependency/timeout-too-long

- name: two layers retry
  others: *api
  calls: [{to: api, need: Hard, attempts: 3}, {from: api, to: db, need: Hard, attempts: 2}]
  finds: &multiply [dependency/retries-multiply Medium Defect Forced]
  says: "6 calls to db:80: web makes 3 attempts at api:80, api makes 2 attempts at db:80."
- name: a layer in between that only passes the failure on
  others: {api: {}, stock: {}}
  calls: [{to: api, need: Hard, attempts: 3}, {from: api, to: stock, need: Hard}, {from: stock, to: db, need: Hard, attempts: 3}]
  finds: *multiply
  says: 9 calls to db:80
- name: a fallback above both layers does not spare the dependency
  others: *api
  calls: [{to: api, need: Soft, attempts: 2}, {from: api, to: db, need: Soft, masked: true, attempts: 2}]
  finds: *multiply
- name: a fallback between the layers
  others: *api
  calls: [{to: api, need: Hard, attempts: 3}, {from: api, to: db, need: Soft, attempts: 3}]
  nearly: dependency/retries-multiply
- name: one layer retries, in a cycle
  others: *api
  calls: [{to: api, need: Hard, attempts: 1}, {from: api, to: web, need: Hard, attempts: 3}]
  nearly: dependency/retries-multiply

- name: Soft when down, and fatal when slow
  calls: [{to: ads, need: Soft, timeout: 3s, tolerates: 900ms, symptoms: &slow {FAILS_WHEN_SLOW: the probes lost 4 of 12 requests}}]
  finds: [dependency/slow-soft High Defect Forced]
  says: slow the probes lost 4 of 12 requests (experiment web-run). It tolerates a delay of 900ms.
- name: a slow Hard call, and a Soft one that is given up in time
  calls: [{to: db, need: Hard, symptoms: *slow}, {to: ads, need: Soft, timeout: 200ms}]
  nearly: dependency/slow-soft

- name: a liveness probe that was seen to follow a dependency needs no guess beside it
  container: {livenessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 3}}
  calls: [{to: db, need: Hard, symptoms: {LIVENESS_FAILS: GET /ready failed 4 times}}]
  finds: [dependency/fails-liveness High Defect Forced]
  says: "db:80: without that, GET /ready failed 4 times"
- name: only readiness follows it
  calls: [{to: db, need: Hard, symptoms: {READINESS_FAILS: it turned unready}}]
  nearly: dependency/fails-liveness
  finds: [dependency/fails-readiness Medium Defect Forced]
  says: it turned unready
- name: requests fail without it, and the kubelet's checks do not
  calls: &down [{to: db, need: Hard, symptoms: {FAILS_WHEN_DOWN: the probes lost 3 of 9 requests}}]
  nearly: dependency/fails-readiness

- name: a pool that stays broken
  calls: [{to: db, need: Hard, symptoms: {NEVER_RECONNECTS: the probes still failed after 15s}}]
  finds: [dependency/never-reconnects High Defect Forced]
  says: "Pod web-0 did not recover once db:80 was back: the probes still failed after 15s"
- name: requests fail only while it is down
  calls: *down
  nearly: dependency/never-reconnects
