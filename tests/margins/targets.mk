.PHONY: margins

margins: $(BUILD)/packages/tests for-exercise ## grade every known submission on 100 seeds; EX=1-5, ONLY=text, SEEDS=20
	@$(build) $(BUILD)/margins
	@EXERCISES="$$EX" $(BUILD)/margins
