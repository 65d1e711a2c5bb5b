.DEFAULT_GOAL := help
.PHONY: help demo check test soak bench sandbox shops sandbox-deploy sandbox-down dist image injector-image format crds

help: ## Lists these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-15s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

demo: ## Audits and breaks a demo shop in a throwaway sandbox
	@scripts/demo.sh

check: ## Runs the linters and every test that needs no sandbox
	@scripts/test.sh check

test: ## Runs check and the end-to-end tests; those that send packets need root
	@scripts/test.sh all

soak: ## Runs the long crash and drill matrices, the demo, and an upgrade from the release
	@scripts/test.sh soak

bench: ## Measures speed and memory
	@scripts/test.sh bench

sandbox: ## Starts a local cluster with the operator in it
	@scripts/sandbox.sh up

shops: ## Starts the sandbox with a naive and a fixed shop, for the drills
	@scripts/shops.sh $(SHOPS)

sandbox-deploy: ## Puts the current code and chart into the running sandbox
	@scripts/sandbox.sh deploy

sandbox-down: ## Stops the sandbox
	@scripts/sandbox.sh down

dist: ## Writes the CLI, the chart and install.yaml to dist/
	@scripts/package.sh

image: ## Builds the operator's image with no daemon, and pushes it to IMAGE
	@scripts/images.sh operator

injector-image: ## Builds the injector's image with no daemon, and pushes it to IMAGE-injector
	@scripts/images.sh injector

format: ## Formats the Java sources
	@scripts/mvn.sh -q spotless:apply

crds: ## Generates crds/ from the Java types
	@scripts/mvn.sh -q -Dquick -Dgenerate -pl operator/api test
