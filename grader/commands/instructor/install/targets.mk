.PHONY: install uninstall

PREFIX ?= /usr/local
export PREFIX DESTDIR SOLUTIONS

install: all ## install the program, the kit and the harness under PREFIX=/usr/local; also DESTDIR=, SOLUTIONS=1
	@sh grader/commands/instructor/install/install.sh install $(BUILD)

uninstall: ## remove what `make install` put there
	@sh grader/commands/instructor/install/install.sh uninstall
