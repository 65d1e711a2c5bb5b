# The shop that `make demo` maps. Every service is nginx, which starts in no time.
namespace: kiosk
resources: [../namespace, services.yaml]
configMapGenerator:
  - {name: nginx, files: [START=start-nginx.sh, web.conf, orders.conf, leaf.conf]}
