# The browser's build. The Makefile includes this.

PORT := 8000

need_chromium = @test -n "$$CHROMIUM" || command -v chromium >/dev/null || tools/packages.sh browser
# The tests and the benchmark ask the desktop's program for links, and for what a seeded game must
# come to. `cargo build` would give some libraries other features than `make test`, and rebuild Bevy.
build_desktop = cargo test --locked --no-run --test commands

.PHONY: web serve lint-web test-web bench-web

web:
	@tools/packages.sh web
	web/build.sh

serve:
	@test -f dist/web/index.html || $(MAKE) web
	python3 -m http.server $(PORT) --bind 127.0.0.1 --directory dist/web

web/node_modules: web/package-lock.json
	$(call need,npm,Node.js 20 or later)
	npm ci --prefix web --silent
	@touch $@

lint-web: web/node_modules
	web/build.sh lint
	npm run --prefix web --silent lint

test-web: web web/node_modules
	@tools/packages.sh build
	$(need_chromium)
	$(build_desktop)
	npm test --prefix web --silent

bench-web: web web/node_modules
	@tools/packages.sh build
	$(need_chromium)
	$(build_desktop)
	node web/tests/bench.js
