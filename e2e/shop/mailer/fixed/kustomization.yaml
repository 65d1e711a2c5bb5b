# The mailer skips a message whose id it has seen.
namespace: fixed-shop
resources: [../base]
