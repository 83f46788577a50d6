# What jobs need under `--sdm conda`. Each job imports corpuscope itself from the workflow that started it.
# The pins are those of requirements.txt, so that both environments give the same numbers.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - bibtexparser==2.1.0
      - chardet==7.7.0
      - defusedxml==0.7.1
      - filelock==4.7.0
      - fonttools==4.69.1
      - httpx2==2.18.2
      - huggingface-hub==2.8.0
      - jinja2==3.1.6
      - llvmlite==0.50.0
      - mammoth==1.13.1
      - matplotlib==3.11.2
      - numpy==2.4.6
      - nupunkt==0.8.0
      - onnx==1.24.0
      - onnxruntime==1.32.0
      - pandas==3.1.2
      - psutil==7.2.2
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - pylatexenc==2.11
      - pypdfium2==5.16.1
      - python-calamine==0.11.0
      - rapidfuzz==4.0.1
      - safetensors==0.8.0
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - seaborn==0.13.2
      - selectolax==1.0.2
      - sentencex==1.0.32
      - tokenizers==0.23.3
      - tqdm==4.70.2
      - xlsxwriter==3.3.7
