# docker build -t ownwords .
# docker run --rm -i ownwords compress --words 12 < report.txt
FROM python:3.11-slim

RUN useradd --create-home ownwords
USER ownwords
WORKDIR /home/ownwords
# Kernels are compiled for one kind of processor. With this they serve any that the image runs on.
ENV PATH=/home/ownwords/venv/bin:$PATH NUMBA_CPU_NAME=generic

COPY --chown=ownwords pyproject.toml README.md LICENSE source/
COPY --chown=ownwords src source/src
RUN python -m venv venv && pip install --no-cache-dir "./source[serve]"

# --build-arg MODEL=accurate adds the larger model's encoder.
ARG MODEL
RUN ownwords prepare ${MODEL:+--model "$MODEL"}

EXPOSE 8000
ENTRYPOINT ["ownwords"]
CMD ["serve", "--host", "0.0.0.0"]
