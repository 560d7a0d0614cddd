name: svmlearn
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - clarabel>=0.11
  - contourpy>=1.3
  - cvxpy>=1.7
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.4
  - latex2mathml>=3.77
  - matplotlib-base>=3.10 # the full package would add Qt, 175 MB that nothing here uses
  - nbformat>=5.10
  - nbval>=0.11
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=11
  - psutil>=6
  - pytest>=8,<10
  - scikit-learn>=1.7
  - scipy>=1.14
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - pip
  - pip:
      - -e .
