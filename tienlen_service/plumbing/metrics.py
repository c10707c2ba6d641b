"""What a web process counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter("tienlen_requests", "Requests answered", ["route", "method", "status"])
REQUEST_SECONDS = Histogram("tienlen_request_seconds", "Time taken to answer", ["route"])
OPEN_STREAMS = Gauge(
    "tienlen_open_streams", "Streams and long polls that are open", multiprocess_mode="livesum"
)
