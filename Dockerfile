FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore MAFIASITE_DATA_DIR=/data

COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt
COPY . /src/
RUN pip install --no-deps /src \
    && useradd --system --uid 999 mafiasite \
    && install -d -o mafiasite -m 700 /data

USER mafiasite
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["mafiasite", "serve", "--host", "0.0.0.0"]
