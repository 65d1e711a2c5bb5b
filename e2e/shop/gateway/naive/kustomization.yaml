# Each of these calls is left with nginx's defaults.
namespace: naive-shop
resources: [../base]
patches:
  - target: {kind: ConfigMap, name: gateway}
    patch: |
      # The list of products is fetched uncompressed.
      - {op: remove, path: /data/PRODUCTS}
      # Reviews are awaited for a minute, and the last good copy is not used.
      - {op: remove, path: /data/REVIEWS}
      # No gRPC call is tried again.
      - {op: remove, path: /data/SETTINGS}
      - {op: remove, path: /data/SETTINGS_UPSTREAM}
      # The home page waits a minute to connect for its suggestions, and fails without them.
      - {op: remove, path: /data/SUGGESTIONS}
