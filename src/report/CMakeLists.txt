cuda_err_stage(report USES resolve)
