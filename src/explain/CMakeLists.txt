cuda_err_stage(explain USES read classify report)
