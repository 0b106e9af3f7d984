cuda_err_stage(text USES util)
