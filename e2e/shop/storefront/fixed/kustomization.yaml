# A pod is ready once it can serve a page.
namespace: fixed-shop
resources: [../base]
