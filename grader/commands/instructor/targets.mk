.PHONY: grade demo-class

export SUBMISSIONS GRADEBOOK COURSE
grade: for-course ## grade SUBMISSIONS=class.zip into OUT=results; also EX=, GRADEBOOK=, COURSE=
	@$(benchlings) grade "$${SUBMISSIONS:?name the class, as in make grade SUBMISSIONS=class.zip}" \
		--out "$${OUT:-results}" $${EX:+--ex "$$EX"} $(seed) --jobs $(JOBS) \
		$${GRADEBOOK:+--gradebook "$$GRADEBOOK"} $${COURSE:+--course "$$COURSE"}

demo_class = $(BUILD)/demo-class
demo_grade = $(benchlings) grade $(demo_class)/submissions --out $(demo_class)/results \
	--gradebook $(demo_class)/export.csv
demo-class: ## grade a generated class with some unruly submissions, then grade it again
	@$(build) for-exercise EX=24
	@rm -rf $(demo_class)
	@$(benchlings) sample-class $(demo_class) --unruly 7
	@$(demo_grade)
	@printf '\nOne student resubmits, and only that file is graded again:\n\n'
	@cp solutions/24_*/ex24.c $(demo_class)/submissions/student0047_1047_60000_ex24-1.c
	@$(demo_grade)
