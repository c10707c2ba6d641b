FROM python:3.11-slim
ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 TIENLEN_DATA=/data

WORKDIR /source
COPY requirements.txt ./
RUN pip install -r requirements.txt
COPY pyproject.toml README.md ./
COPY tienlen_service tienlen_service
COPY accounts accounts
COPY games games
COPY client client
RUN pip install --no-deps . \
    && useradd --system --uid 10001 tienlen \
    && install -d -m 700 -o tienlen /data

USER tienlen
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["tienlen"]
CMD ["serve", "--host", "0.0.0.0"]
